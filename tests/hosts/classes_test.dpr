// The unit qkcore_classes. It runs in a folder of samples, with heap tracing and range checks.
program classes_test;

{$MODE DELPHI}

uses
  SysUtils, Classes, Math, qkcore, qkcore_classes;

const
  MapPath = 'maps/start.qkm/worldspawn:b';

type
  TEntity = class(TQkObject)
    constructor Create(const AContext: IQkContext; AHandle: Pqkc_object); override;
    destructor Destroy; override;
    function Describe: string; virtual;
  end;

  TMarker = class(TEntity)
    function Describe: string; override;
  end;

  TStopper = class
    procedure Cancels(Done, Total: Int64; var Cancel: Boolean);
    procedure Raises(Done, Total: Int64; var Cancel: Boolean);
  end;

var
  Context: IQkContext;
  Pak: IQkArchive;
  Entities: Integer;

constructor TEntity.Create(const AContext: IQkContext; AHandle: Pqkc_object);
begin
  inherited;
  Inc(Entities);
end;

destructor TEntity.Destroy;
begin
  Dec(Entities);
  inherited;
end;

function TEntity.Describe: string;
begin
  Result := 'entity';
end;

function TMarker.Describe: string;
begin
  Result := 'marker';
end;

procedure TStopper.Cancels(Done, Total: Int64; var Cancel: Boolean);
begin
  Cancel := True;
end;

procedure TStopper.Raises(Done, Total: Int64; var Cancel: Boolean);
begin
  raise EAbort.Create('stop');
end;

function Same(const A, B: TQkBytes): Boolean;
begin
  Result := (Length(A) = Length(B)) and CompareMem(Pointer(A), Pointer(B), Length(A));
end;

function World: IQkObject;
begin
  Result := Pak.Root.At(MapPath);
end;

procedure ExpectFailure(Action: TProcedure; Status: qkc_status; const Part: string);
begin
  try
    Action;
    Assert(False, 'no exception with: ' + Part);
  except
    on E: EQkError do
      Assert((E.Status = Status) and (Pos(Part, E.Message) > 0), E.Message);
  end;
end;

procedure OneObjectPerNode;
var
  Light, Marker: IQkObject;
begin
  Light := World.At('Lights:g/light:e');
  Assert(Light = World.SubElements[1].SubElements[0]);
  Assert(Light <> World.SubElements[1].SubElements[1]);
  Assert((Light.Instance as TEntity).Describe = 'entity');
  Assert(not (Light.Parent.Instance is TEntity) and (Pak.Root.Parent = nil));
  Marker := World.SubElements.AddNew('here:MARK');
  Assert((Marker.Instance as TEntity).Describe = 'marker');
  Marker.Name := 'there';
  Assert((Marker.FullName = 'there:MARK') and (Marker.Name = 'there'));
  Assert(World.SubElements.FindName('THERE:mark') = Marker);
  Assert(Marker.Path = MapPath + '/there:MARK', Marker.Path);
  Assert(World.SubElements.AddClone(Marker).Instance is TMarker);
  World.SubElements.Delete(4);
  Assert((Marker.Remove = 3) and (Marker.Parent = nil) and (World.Find('there:MARK') = nil));
  World.At('Lights:g').SubElements.Add(Marker);
  Assert(Marker.Parent = Light.Parent);
end;

procedure VisitMap;
begin
  Assert(World.SubElements[0].Specifics['angle'] = '90');
end;

procedure ReleasedObjectsUnload;
var
  Map: IQkObject;
begin
  Map := Pak.Root.At('maps/start.qkm');
  VisitMap;
  Assert(Map.Loaded and (Entities = 0));
  Map.Unload;
  Assert(not Map.Loaded);
end;

procedure SpecificsAreLive;
var
  List: IQkSpecifics;
begin
  List := World.SubElements[0].Specifics;
  Assert((List.Count = 2) and (List.Names[1] = 'angle') and (List.ValueFromIndex[1] = '90'));
  List['ANGLE'] := '';
  Assert((List.Count = 1) and not List.Has('angle') and (List['angle'] = '') and World.Modified);
  List['absent'] := '';
  List.Add('empty', '');
  Assert(List.Has('empty'));
  List.Delete('empty');
  List.Delete('empty');
  Assert(List.Count = 1);
  World.IntSpec['sounds'] := -5000000000;
  Assert((World.IntSpec['sounds'] = -5000000000) and (World.Specifics['sounds'] = '-5000000000'));
  Assert(World.SubElements[0].GetFloatsSpec('origin')[0] = -576);
  Assert(World.GetFloatsSpec('absent') = nil);
end;

procedure BytesAndFileNamesSurvive;
var
  All, Marked: TQkBytes;
  FileName: TQkFileName;
  Map: IQkArchive;
  Again: IQkObject;
  I: Integer;
begin
  SetLength(All, 256);
  for I := 0 to 255 do
    All[I + 1] := AnsiChar(I);
  Marked := #$C3#$A9#$FF;
  SetCodePage(Marked, CP_UTF8, False);
  Map := Context.NewArchive(QKC_FORMAT_QUARK_BINARY);
  Map.Root.Specifics['all'] := All;
  Map.Root.SubElements.AddNew('a:e').Name := Marked;
  Map.Root.SubElements[0].Specifics['marked'] := Marked;
  FileName := TQkFileName(WideChar($E9)) + WideChar($5730) + WideChar($D83D) + WideChar($DDFA);
  Assert(Same(QkPath('a' + FileName), 'a'#$C3#$A9#$E5#$9C#$B0#$F0#$9F#$97#$BA));
  Map.SaveAs(FileName + '.qkm');
  {$IFDEF MSWINDOWS}
  Assert(FileExists(FileName + '.qkm'));
  {$ENDIF}
  Again := Context.Open(FileName + '.qkm').Root;
  Assert(Same(Again.Specifics['all'], All));
  Assert(Same(Again.SubElements[0].FullName, #$C3#$A9#$FF':e'));
  Assert(Same(Again.SubElements[0].Specifics['marked'], Marked));
end;

procedure ContentsAndStreams;
var
  Stream: TStream;
  Tail: array[0..6] of AnsiChar;
begin
  Assert(Pak.Root.Put('new/empty.txt', '').Content = '');
  Pak.Root.At('new/empty.txt').Content := 'a'#0'b';
  Assert(Pak.Root.At('new/empty.txt').Content = 'a'#0'b');
  Stream := Pak.Root.At('default.cfg').OpenStream;
  try
    Assert((Stream.Size = 16) and (Stream.Seek(-7, soEnd) = 9));
    Assert((Stream.Read(Tail, 7) = 7) and (Tail = 'Cellar'#10) and (Stream.Read(Tail, 7) = 0));
  finally
    Stream.Free;
  end;
end;

procedure OpenMissing;
begin
  Context.Open('missing.pak');
end;

procedure FindMissing;
begin
  World.At('nothing:e');
end;

procedure IndexBeyond;
begin
  World.SubElements[3];
end;

procedure InsertAtNegative;
begin
  World.SubElements.Insert(-1, World.SubElements[0]);
end;

procedure RenameIntoClass;
begin
  World.SubElements.AddNew('plain').Name := 'a:e';
end;

procedure SaveCancelled;
begin
  Pak.Save(TStopper(nil).Cancels);
end;

procedure NaNIntoText;
begin
  World.SubElements[0].SetFloatsSpec('origin', [NaN, 0, 0]);
end;

procedure FailuresRaise;
begin
  ExpectFailure(OpenMissing, QKC_NOT_FOUND, 'missing.pak');
  ExpectFailure(FindMissing, QKC_NOT_FOUND, 'nothing:e');
  ExpectFailure(IndexBeyond, QKC_OUT_OF_RANGE, '3');
  ExpectFailure(InsertAtNegative, QKC_OUT_OF_RANGE, '-1');
  ExpectFailure(RenameIntoClass, QKC_MISUSE, 'class');
  ExpectFailure(SaveCancelled, QKC_CANCELLED, 'cancel');
  try
    Pak.Save(TStopper(nil).Raises);
    Assert(False);
  except
    on EAbort do
      Assert(World.Modified);
  end;
  try
    Pak.Root.Put('bad.qkm', 'QQRKSRC1'#10'{'#10'  a = = '#10).SubElements.Count;
    Assert(False);
  except
    on E: EQkError do
      Assert((E.Status = QKC_CORRUPT) and (E.Line = 3), E.Message);
  end;
end;

procedure TrapsStayOnAndNeverFire;
const
  // A signalling NaN, a quiet one, infinity, and the smallest denormal.
  Bits: array[0..3] of Cardinal = ($7FA00001, $FFC00000, $7F800000, 1);
var
  Values: array[0..3] of Single absolute Bits;
  Face, Hat: IQkObject;
  Game: IQkGame;
  X87: Word;
  Sse: Cardinal;
  Zero: Double;
begin
  X87 := Get8087CW;
  Sse := GetMXCSR and $FFC0;
  Face := World.At('floor:p/up:f');
  Face.SetFloatsSpec('v', Values);
  Assert(CompareMem(Face.GetFloatsSpec('v'), @Bits, SizeOf(Bits)));
  ExpectFailure(NaNIntoText, QKC_DOES_NOT_FIT, 'NaN');
  World.Specifics['huge'] := '1e300';
  Assert(World.FloatSpec['huge'] > 9e299);

  Context.LoadTypes('types.json');
  Game := Context.NewGame;
  Game.LoadTables('tables.json');
  Game.OpenInstall('.');
  Hat := Game.Spawn(100);
  Assert(Hat.At('m_inactiveBehaviors/1') = Hat.SubElements[0].SubElements[1]);
  Hat.SetFloatsSpec('m_location', Slice(Values, 3));
  Hat.FloatSpec['m_fScale'] := NegInfinity;
  Hat := Game.Decode(Hat.Encode(QKC_MODE_CORE), QKC_MODE_CORE);
  Assert(CompareMem(Hat.GetFloatsSpec('m_location'), @Bits, 12));
  Assert(IsInfinite(Hat.FloatSpec['m_fScale']));
  Assert(Pos('inf', Hat.Specifics['m_location']) > 0);
  Hat.SetFloatsSpec('m_fScale', Slice(Values, 1));
  Assert(IsNan(Hat.FloatSpec['m_fScale']));
  Assert((Get8087CW = X87) and (GetMXCSR and $FFC0 = Sse));
  try
    Zero := ParamCount;
    WriteLn(1 / Zero);
    Assert(False, 'traps are off, so the above proves nothing');
  except
    on EMathError do
  end;
end;

procedure Run(Test: TProcedure);
begin
  Context := NewQkContext;
  Context.RegisterClass(':e', TEntity);
  Context.RegisterClass(':mark', TMarker);
  Pak := Context.Open('pak0.pak');
  Test;
  Pak := nil;
  Context := nil;
  Assert(Entities = 0);
end;

begin
  Run(OneObjectPerNode);
  Run(ReleasedObjectsUnload);
  Run(SpecificsAreLive);
  Run(BytesAndFileNamesSurvive);
  Run(ContentsAndStreams);
  Run(FailuresRaise);
  Run(TrapsStayOnAndNeverFire);
end.
