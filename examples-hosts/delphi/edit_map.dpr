// Retextures a map inside a PAK, undoes a removal, and spawns a CoreObject.
program edit_map;

{$IFDEF FPC} {$MODE DELPHI} {$ENDIF}
{$IFDEF MSWINDOWS} {$APPTYPE CONSOLE} {$ENDIF}

uses
  SysUtils, Math, qkcore, qkcore_classes;

type
  TFace = class(TQkObject)
    procedure Retexture(const Texture: TQkBytes); virtual;
  end;

procedure TFace.Retexture(const Texture: TQkBytes);
begin
  WriteLn(Name, ': ', Specifics['tex'], ' becomes ', Texture);
  Specifics['tex'] := Texture;
end;

procedure RetextureAll(const Obj: IQkObject);
var
  I: Integer;
begin
  if Obj.Instance is TFace then
    TFace(Obj.Instance).Retexture('metal5_2');
  for I := 0 to Obj.SubElements.Count - 1 do
    RetextureAll(Obj.SubElements[I]);
end;

procedure EditMap(const Context: IQkContext);
var
  Pak: IQkArchive;
  World, Lights: IQkObject;
  Index: Integer;
begin
  Pak := Context.Open('pak0.pak');
  World := Pak.Root.At('maps/start.qkm/worldspawn:b');
  RetextureAll(World);
  World.Specifics['message'] := ''; // removes it

  Lights := World.At('Lights:g');
  Index := Lights.Remove;
  Pak.Save;
  World.SubElements.Insert(Index, Lights); // undo, even after a save
  Pak.Save;
  WriteLn(World.SubElements[Index].Name, ' is back with ', Lights.SubElements.Count, ' lights');
end;

procedure SpawnHat(const Context: IQkContext);
var
  Game: IQkGame;
  Hat: IQkObject;
  Sent: TQkBytes;
begin
  Context.LoadTypes('types.json');
  Game := Context.NewGame;
  Game.OpenInstall('.');
  Hat := Game.Spawn(100);
  Hat.SetFloatsSpec('m_location', [NaN, Infinity, 8]); // no floating-point trap fires
  Sent := Hat.Encode(QKC_MODE_CORE);
  WriteLn('a hat at ', Game.Decode(Sent, QKC_MODE_CORE).Specifics['m_location']);
end;

var
  Context: IQkContext;
begin
  try
    Context := NewQkContext;
    Context.RegisterClass(':f', TFace);
    EditMap(Context);
    SpawnHat(Context);
  except
    on E: EQkError do
    begin
      WriteLn(E.Message);
      ExitCode := 1;
    end;
  end;
end.
