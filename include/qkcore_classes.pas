// Game data as reference-counted objects, in the idiom of QuArK's object manager, over the unit
// qkcore. For Delphi 7 to 12 and Free Pascal. MIT OR Apache-2.0.
//
// A node has at most one Pascal object, which lives while an interface refers to it. This unit
// owns the host word of the nodes that it wraps. Use the objects of one tree on one thread at a
// time. `Handle` gives the C handle, for all that is not wrapped here.
unit qkcore_classes;

{$IFDEF FPC}
  {$MODE DELPHI}
{$ENDIF}

interface

uses
  SysUtils, Classes, qkcore;

type
  // Names, values and contents. They pass in both directions as they are, in no code page.
  TQkBytes = {$IF Declared(RawByteString)} RawByteString {$ELSE} AnsiString {$IFEND};
  TQkFileName = {$IF Declared(UnicodeString)} UnicodeString {$ELSE} WideString {$IFEND};
  TQkFloats = array of Single;
  // An exception that is raised here stops the save, and comes out of it.
  TQkProgressEvent = procedure(Done, Total: Int64; var Cancel: Boolean) of object;

  EQkError = class(Exception)
  private
    FStatus: qkc_status;
    FLine, FOffset: Int64;
  public
    constructor CreateStatus(AStatus: qkc_status; const AMessage: string);
    property Status: qkc_status read FStatus;
    // Where in the file the fault is, or -1.
    property Line: Int64 read FLine;
    property Offset: Int64 read FOffset;
  end;

  IQkContext = interface;
  IQkObject = interface;
  TQkObject = class;
  TQkObjectClass = class of TQkObject;

  IQkSpecifics = interface
    ['{6B1C0E52-7A39-4D0B-9E41-3F5A8C27D101}']
    function GetValue(const Name: TQkBytes): TQkBytes;
    procedure SetValue(const Name, Value: TQkBytes);
    function GetName(Index: Integer): TQkBytes;
    function GetValueFromIndex(Index: Integer): TQkBytes;
    function Count: Integer;
    function Has(const Name: TQkBytes): Boolean;
    // Appends with no check, so duplicates and empty values are possible.
    procedure Add(const Name, Value: TQkBytes);
    // Removes the first of that name, if there is one: text before a float array.
    procedure Delete(const Name: TQkBytes);
    // An absent specific reads as '', and assigning '' removes it. A typed property is spelled
    // out and parsed, and '' is a value like any other.
    property Values[const Name: TQkBytes]: TQkBytes read GetValue write SetValue; default;
    property Names[Index: Integer]: TQkBytes read GetName;
    // The bytes that are stored, also of a float array. A typed number is spelled out.
    property ValueFromIndex[Index: Integer]: TQkBytes read GetValueFromIndex;
  end;

  IQkSubElements = interface
    ['{6B1C0E52-7A39-4D0B-9E41-3F5A8C27D102}']
    function GetItem(Index: Integer): IQkObject;
    function Count: Integer;
    // By full name, ignoring ASCII case; nil if there is none.
    function FindName(const FullName: TQkBytes): IQkObject;
    // Appends a new, empty object.
    function AddNew(const FullName: TQkBytes; Kind: Cardinal = QKC_KIND_OBJECT): IQkObject;
    // Appends a deep copy of an object of any archive.
    function AddClone(const Source: IQkObject): IQkObject;
    // These put back an object that was removed, or move one within its archive.
    procedure Add(const Child: IQkObject);
    procedure Insert(Index: Integer; const Child: IQkObject);
    procedure Delete(Index: Integer);
    property Items[Index: Integer]: IQkObject read GetItem; default;
  end;

  IQkObject = interface
    ['{6B1C0E52-7A39-4D0B-9E41-3F5A8C27D103}']
    function GetName: TQkBytes;
    procedure SetName(const Value: TQkBytes);
    function GetContent: TQkBytes;
    procedure SetContent(const Value: TQkBytes);
    function GetIntSpec(const Specific: TQkBytes): Int64;
    procedure SetIntSpec(const Specific: TQkBytes; Value: Int64);
    function GetFloatSpec(const Specific: TQkBytes): Double;
    procedure SetFloatSpec(const Specific: TQkBytes; Value: Double);
    function GetSpecifics: IQkSpecifics;
    function GetSubElements: IQkSubElements;
    // The Pascal object, for `is`, `as` and virtual methods. It lives while this interface does.
    function Instance: TQkObject;
    function Handle: Pqkc_object;
    function FullName: TQkBytes;
    function Suffix: TQkBytes;
    function Path: TQkBytes;
    // A QKC_KIND_ constant.
    function Kind: Cardinal;
    function Loaded: Boolean;
    function Modified: Boolean;
    // nil for a root, and for an object that was removed.
    function Parent: IQkObject;
    // The object at a path with slashes, through nested files. At raises where Find gives nil.
    function Find(const APath: TQkBytes): IQkObject;
    function At(const APath: TQkBytes): IQkObject;
    // Takes it out of the tree, and returns the index that puts it back.
    function Remove: Integer;
    // A float array, a vector, or text such as '0 0 24'. Empty if it is absent.
    function GetFloatsSpec(const Specific: TQkBytes): TQkFloats;
    procedure SetFloatsSpec(const Specific: TQkBytes; const Values: array of Single);
    // In an archive or a folder: sets an entry's contents, adding it if need be.
    function Put(const APath, Data: TQkBytes): IQkObject;
    // Reads the contents in little memory. The caller frees the stream.
    function OpenStream: TStream;
    // An instance, serialized in a QKC_MODE_. A mask of 0 is the mode's default.
    function Encode(Mode: Cardinal; Mask: Cardinal = 0): TQkBytes;
    // Gives back the memory of what is unmodified below it, where no object is held.
    procedure Unload;
    // Without the suffix, which a new name keeps.
    property Name: TQkBytes read GetName write SetName;
    property Content: TQkBytes read GetContent write SetContent;
    property Specifics: IQkSpecifics read GetSpecifics;
    property SubElements: IQkSubElements read GetSubElements;
    // Reading one that is absent raises.
    property IntSpec[const Specific: TQkBytes]: Int64 read GetIntSpec write SetIntSpec;
    property FloatSpec[const Specific: TQkBytes]: Double read GetFloatSpec write SetFloatSpec;
  end;

  IQkArchive = interface
    ['{6B1C0E52-7A39-4D0B-9E41-3F5A8C27D104}']
    function Handle: Pqkc_archive;
    function Root: IQkObject;
    // The file is wholly new or, after an exception, wholly old.
    procedure Save(OnProgress: TQkProgressEvent = nil);
    // Format is a QKC_FORMAT_ to convert to.
    procedure SaveAs(const FileName: TQkFileName; Format: Cardinal = QKC_FORMAT_NONE;
      OnProgress: TQkProgressEvent = nil);
  end;

  IQkGame = interface
    ['{6B1C0E52-7A39-4D0B-9E41-3F5A8C27D105}']
    function Handle: Pqkc_game;
    procedure LoadTables(const FileName: TQkFileName);
    procedure OpenInstall(const Folder: TQkFileName);
    function Spawn(TemplateId: Cardinal): IQkObject;
    function Decode(const Data: TQkBytes; Mode: Cardinal; Mask: Cardinal = 0): IQkObject;
  end;

  IQkContext = interface
    ['{6B1C0E52-7A39-4D0B-9E41-3F5A8C27D106}']
    function Handle: Pqkc_context;
    // Objects whose name ends with Suffix are made of this class from now on. The flags, of
    // QKC_CLASS_, count only for a suffix that the library does not know.
    procedure RegisterClass(const Suffix: TQkBytes; ObjectClass: TQkObjectClass;
      Flags: Cardinal = 0);
    procedure LoadTypes(const FileName: TQkFileName);
    function Open(const FileName: TQkFileName): IQkArchive;
    function NewArchive(Format: Cardinal): IQkArchive;
    function NewGame: IQkGame;
    // The class that an object of this name gets.
    function ClassOf(const FullName: TQkBytes): TQkObjectClass;
    // The Pascal object for a handle from the unit qkcore, which this frees. nil gives nil.
    function Wrap(Owned: Pqkc_object): IQkObject;
  end;

  // The base of the classes that are registered. The methods are IQkObject's.
  TQkObject = class(TInterfacedObject, IQkObject)
  private
    FContext: IQkContext;
    FHandle: Pqkc_object;
    function State: Cardinal;
  protected
    function GetName: TQkBytes;
    procedure SetName(const Value: TQkBytes);
    function GetContent: TQkBytes;
    procedure SetContent(const Value: TQkBytes);
    function GetIntSpec(const Specific: TQkBytes): Int64;
    procedure SetIntSpec(const Specific: TQkBytes; Value: Int64);
    function GetFloatSpec(const Specific: TQkBytes): Double;
    procedure SetFloatSpec(const Specific: TQkBytes; Value: Double);
    function GetSpecifics: IQkSpecifics;
    function GetSubElements: IQkSubElements;
  public
    // Only the context calls this. An override calls it first.
    constructor Create(const AContext: IQkContext; AHandle: Pqkc_object); virtual;
    destructor Destroy; override;
    function Instance: TQkObject;
    function Handle: Pqkc_object;
    function FullName: TQkBytes;
    function Suffix: TQkBytes;
    function Path: TQkBytes;
    function Kind: Cardinal;
    function Loaded: Boolean;
    function Modified: Boolean;
    function Parent: IQkObject;
    function Find(const APath: TQkBytes): IQkObject;
    function At(const APath: TQkBytes): IQkObject;
    function Remove: Integer;
    function GetFloatsSpec(const Specific: TQkBytes): TQkFloats;
    procedure SetFloatsSpec(const Specific: TQkBytes; const Values: array of Single);
    function Put(const APath, Data: TQkBytes): IQkObject;
    function OpenStream: TStream;
    function Encode(Mode: Cardinal; Mask: Cardinal = 0): TQkBytes;
    procedure Unload;
    property Name: TQkBytes read GetName write SetName;
    property Content: TQkBytes read GetContent write SetContent;
    property Specifics: IQkSpecifics read GetSpecifics;
    property SubElements: IQkSubElements read GetSubElements;
    property IntSpec[const Specific: TQkBytes]: Int64 read GetIntSpec write SetIntSpec;
    property FloatSpec[const Specific: TQkBytes]: Double read GetFloatSpec write SetFloatSpec;
  end;

// Raises if the library that was loaded does not suit these units.
function NewQkContext: IQkContext;

// Raises for any status but QKC_OK, and frees the error: QkCheck(qkc_x(..., @Error), Error).
procedure QkCheck(Status: qkc_status; var Error: Pqkc_error);

// A file name as the unit qkcore takes it.
function QkPath(const FileName: TQkFileName): TQkBytes;

implementation

type
  TContext = class(TInterfacedObject, IQkContext)
  private
    FHandle: Pqkc_context;
    // By class ID.
    FClasses: array of TQkObjectClass;
    function ClassWithId(Id: Cardinal): TQkObjectClass;
  public
    destructor Destroy; override;
    function Handle: Pqkc_context;
    procedure RegisterClass(const Suffix: TQkBytes; ObjectClass: TQkObjectClass; Flags: Cardinal);
    procedure LoadTypes(const FileName: TQkFileName);
    function Open(const FileName: TQkFileName): IQkArchive;
    function NewArchive(Format: Cardinal): IQkArchive;
    function NewGame: IQkGame;
    function ClassOf(const FullName: TQkBytes): TQkObjectClass;
    function Wrap(Owned: Pqkc_object): IQkObject;
  end;

  TInContext = class(TInterfacedObject)
  protected
    FContext: IQkContext;
  public
    constructor Create(const Context: IQkContext);
  end;

  TArchive = class(TInContext, IQkArchive)
  private
    FHandle: Pqkc_archive;
    procedure SaveTo(Target: PAnsiChar; Format: Cardinal; OnProgress: TQkProgressEvent);
  public
    destructor Destroy; override;
    function Handle: Pqkc_archive;
    function Root: IQkObject;
    procedure Save(OnProgress: TQkProgressEvent);
    procedure SaveAs(const FileName: TQkFileName; Format: Cardinal; OnProgress: TQkProgressEvent);
  end;

  TGame = class(TInContext, IQkGame)
  private
    FHandle: Pqkc_game;
  public
    destructor Destroy; override;
    function Handle: Pqkc_game;
    procedure LoadTables(const FileName: TQkFileName);
    procedure OpenInstall(const Folder: TQkFileName);
    function Spawn(TemplateId: Cardinal): IQkObject;
    function Decode(const Data: TQkBytes; Mode, Mask: Cardinal): IQkObject;
  end;

  // A live view of one side of an object, which it keeps alive.
  TPart = class(TInContext)
  protected
    FOwner: IQkObject;
  public
    constructor Create(Owner: TQkObject);
  end;

  TSpecifics = class(TPart, IQkSpecifics)
  private
    function Snapshot: Pqkc_specifics;
    procedure Fetch(Index: Integer; out Name, Value: TQkBytes);
  public
    function GetValue(const Name: TQkBytes): TQkBytes;
    procedure SetValue(const Name, Value: TQkBytes);
    function GetName(Index: Integer): TQkBytes;
    function GetValueFromIndex(Index: Integer): TQkBytes;
    function Count: Integer;
    function Has(const Name: TQkBytes): Boolean;
    procedure Add(const Name, Value: TQkBytes);
    procedure Delete(const Name: TQkBytes);
  end;

  TSubElements = class(TPart, IQkSubElements)
  private
    procedure InsertAt(Index: qkc_size; const Child: IQkObject);
  public
    function GetItem(Index: Integer): IQkObject;
    function Count: Integer;
    function FindName(const FullName: TQkBytes): IQkObject;
    function AddNew(const FullName: TQkBytes; Kind: Cardinal): IQkObject;
    function AddClone(const Source: IQkObject): IQkObject;
    procedure Add(const Child: IQkObject);
    procedure Insert(Index: Integer; const Child: IQkObject);
    procedure Delete(Index: Integer);
  end;

  TContentStream = class(TStream)
  private
    FHandle: Pqkc_stream;
  protected
    function GetSize: Int64; override;
  public
    constructor Create(Source: Pqkc_object);
    destructor Destroy; override;
    function Read(var Buffer; Count: Longint): Longint; override;
    function Write(const Buffer; Count: Longint): Longint; override;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; override;
  end;

  PProgress = ^TProgress;
  TProgress = record
    Event: TQkProgressEvent;
    Raised: TObject;
  end;

{ Errors }

constructor EQkError.CreateStatus(AStatus: qkc_status; const AMessage: string);
begin
  inherited Create(AMessage);
  FStatus := AStatus;
  FLine := -1;
  FOffset := -1;
end;

function FromUtf8(Text: PAnsiChar): string;
begin
  Result := string({$IF Declared(UTF8ToString) and not Defined(FPC)} UTF8ToString {$ELSE}
    UTF8Decode {$IFEND}(Text));
end;

procedure QkCheck(Status: qkc_status; var Error: Pqkc_error);
var
  Failure: EQkError;
begin
  if Status = QKC_OK then
    Exit;
  if Error = nil then
    raise EQkError.CreateStatus(Status, FromUtf8(qkc_status_name(Status)));
  Failure := EQkError.CreateStatus(Status, FromUtf8(qkc_error_message(Error)));
  Failure.FLine := qkc_error_line(Error);
  Failure.FOffset := qkc_error_offset(Error);
  qkc_error_free(Error);
  Error := nil;
  raise Failure;
end;

// As QkCheck, but a search that came up empty is False.
function Found(Status: qkc_status; var Error: Pqkc_error): Boolean;
begin
  Result := (Status <> QKC_NOT_FOUND) or (Error <> nil);
  if Result then
    QkCheck(Status, Error);
end;

// As QkCheck, but a search that came up empty says what it was for.
procedure Need(Status: qkc_status; var Error: Pqkc_error; const What: TQkBytes);
begin
  if not Found(Status, Error) then
    raise EQkError.CreateStatus(Status, 'not found: ' + string(What));
end;

procedure NeedIndex(Status: qkc_status; var Error: Pqkc_error; Index: Integer);
begin
  if not Found(Status, Error) then
    raise EQkError.CreateStatus(QKC_OUT_OF_RANGE, Format('there is no index %d', [Index]));
end;

{ Conversions }

// A negative index, as IndexOf and its like give, must not come to mean QKC_LAST.
function Position(Index: Integer): qkc_size;
begin
  if Index < 0 then
    raise EQkError.CreateStatus(QKC_OUT_OF_RANGE, Format('the index %d is negative', [Index]));
  Result := Index;
end;

function HandleOf(const Item: IQkObject): Pqkc_object;
begin
  Result := nil;
  if Item <> nil then
    Result := Item.Handle;
end;

// Never the variable's old string, which may be marked with a code page.
procedure Allocate(out Bytes: TQkBytes; Count: UInt64);
const
  // What a string's length field holds.
  Most = {$IF Defined(FPC)} High(SizeInt) {$ELSE} MaxInt {$IFEND} - 64;
begin
  if Count > Most then
    raise EQkError.CreateStatus(QKC_OUT_OF_MEMORY, 'too long for a string: use OpenStream');
  Bytes := '';
  SetLength(Bytes, Count);
end;

function CopyOf(Data: Pointer; Count: qkc_size): TQkBytes;
begin
  Allocate(Result, Count);
  Move(Data^, Pointer(Result)^, Count);
end;

// With +, strings of different code pages would be converted.
function Joined(const First, Second: TQkBytes): TQkBytes;
begin
  Allocate(Result, Length(First) + Length(Second));
  Move(Pointer(First)^, Pointer(Result)^, Length(First));
  Move(Pointer(Second)^, (PAnsiChar(Result) + Length(First))^, Length(Second));
end;

// Not UTF8Encode, which in Delphi 7 encodes each half of a surrogate pair.
function QkPath(const FileName: TQkFileName): TQkBytes;
const
  Lead: array[1..4] of Byte = ($00, $C0, $E0, $F0);
var
  Index, Used, Size, Rest: Integer;
  Code: Cardinal;
begin
  Allocate(Result, 3 * Length(FileName));
  Index := 1;
  Used := 0;
  while Index <= Length(FileName) do
  begin
    Code := Ord(FileName[Index]);
    Inc(Index);
    if (Code shr 10 = $36) and (Index <= Length(FileName)) and
      (Ord(FileName[Index]) shr 10 = $37) then
    begin
      Code := $10000 + (Code and $3FF) shl 10 + Cardinal(Ord(FileName[Index]) and $3FF);
      Inc(Index);
    end;
    if Code = 0 then
      raise EQkError.CreateStatus(QKC_MISUSE, 'a file name cannot hold #0');
    Size := 1 + Ord(Code > $7F) + Ord(Code > $7FF) + Ord(Code > $FFFF);
    for Rest := Size downto 2 do
    begin
      Result[Used + Rest] := AnsiChar($80 or (Code and $3F));
      Code := Code shr 6;
    end;
    Result[Used + 1] := AnsiChar(Lead[Size] or Code);
    Inc(Used, Size);
  end;
  SetLength(Result, Used);
end;

function WireOf(Mode, Mask: Cardinal): qkc_wire;
begin
  FillChar(Result, SizeOf(Result), 0);
  Result.size := SizeOf(Result);
  Result.mode := Mode;
  Result.mask := Mask;
end;

{ TContext }

function NewQkContext: IQkContext;
var
  Context: TContext;
  Error: Pqkc_error;
begin
  if qkc_is_compatible(QKC_VERSION_) = 0 then
    raise EQkError.CreateStatus(QKC_UNSUPPORTED,
      Format('this program needs qkcore %d, not %d', [QKC_VERSION_, Integer(qkc_version)]));
  Context := TContext.Create;
  Result := Context;
  QkCheck(qkc_context_new(@Context.FHandle, @Error), Error);
end;

destructor TContext.Destroy;
begin
  qkc_context_free(FHandle);
  inherited;
end;

function TContext.Handle: Pqkc_context;
begin
  Result := FHandle;
end;

procedure TContext.RegisterClass(const Suffix: TQkBytes; ObjectClass: TQkObjectClass;
  Flags: Cardinal);
var
  Info: qkc_class;
  Error: Pqkc_error;
begin
  QkCheck(qkc_context_register_class(FHandle, Pointer(Suffix), Length(Suffix), nil, 0, Flags,
    @Info, @Error), Error);
  if Info.id >= Cardinal(Length(FClasses)) then
    SetLength(FClasses, Info.id + 1);
  FClasses[Info.id] := ObjectClass;
end;

function TContext.ClassWithId(Id: Cardinal): TQkObjectClass;
begin
  Result := TQkObject;
  if (Id < Cardinal(Length(FClasses))) and (FClasses[Id] <> nil) then
    Result := FClasses[Id];
end;

function TContext.ClassOf(const FullName: TQkBytes): TQkObjectClass;
var
  Info: qkc_class;
  Error: Pqkc_error;
begin
  QkCheck(qkc_context_class_of(FHandle, Pointer(FullName), Length(FullName), @Info, @Error), Error);
  Result := ClassWithId(Info.id);
end;

function TContext.Wrap(Owned: Pqkc_object): IQkObject;
var
  Existing: qkc_size;
  Info: qkc_class;
  Error: Pqkc_error;
begin
  if Owned = nil then
    Result := nil
  else
    try
      QkCheck(qkc_object_host_word(Owned, @Existing, @Error), Error);
      if Existing <> 0 then
        Result := TQkObject(Pointer(Existing))
      else
      begin
        QkCheck(qkc_object_class(Owned, @Info, @Error), Error);
        Result := ClassWithId(Info.id).Create(Self, Owned);
      end;
    finally
      qkc_object_free(Owned);
    end;
end;

procedure TContext.LoadTypes(const FileName: TQkFileName);
var
  Error: Pqkc_error;
begin
  QkCheck(qkc_context_load_types(FHandle, PAnsiChar(QkPath(FileName)), @Error), Error);
end;

function TContext.Open(const FileName: TQkFileName): IQkArchive;
var
  Archive: TArchive;
  Held: IQkArchive;
  Error: Pqkc_error;
begin
  Archive := TArchive.Create(Self);
  Held := Archive;
  QkCheck(qkc_archive_open(FHandle, PAnsiChar(QkPath(FileName)), nil, @Archive.FHandle, @Error),
    Error);
  Result := Held;
end;

function TContext.NewArchive(Format: Cardinal): IQkArchive;
var
  Archive: TArchive;
  Held: IQkArchive;
  Error: Pqkc_error;
begin
  Archive := TArchive.Create(Self);
  Held := Archive;
  QkCheck(qkc_archive_new(FHandle, Format, @Archive.FHandle, @Error), Error);
  Result := Held;
end;

function TContext.NewGame: IQkGame;
var
  Game: TGame;
  Held: IQkGame;
  Error: Pqkc_error;
begin
  Game := TGame.Create(Self);
  Held := Game;
  QkCheck(qkc_game_new(FHandle, @Game.FHandle, @Error), Error);
  Result := Held;
end;

constructor TInContext.Create(const Context: IQkContext);
begin
  inherited Create;
  FContext := Context;
end;

{ TArchive }

destructor TArchive.Destroy;
begin
  qkc_archive_free(FHandle);
  inherited;
end;

function TArchive.Handle: Pqkc_archive;
begin
  Result := FHandle;
end;

function TArchive.Root: IQkObject;
var
  Owned: Pqkc_object;
  Error: Pqkc_error;
begin
  QkCheck(qkc_archive_root(FHandle, @Owned, @Error), Error);
  Result := FContext.Wrap(Owned);
end;

// No exception may pass through the library.
function ReportProgress(User: Pointer; Done, Total: UInt64): Integer; cdecl;
var
  Cancel: Boolean;
begin
  Cancel := PProgress(User)^.Raised <> nil;
  if not Cancel then
    try
      PProgress(User)^.Event(Done, Total, Cancel);
    except
      PProgress(User)^.Raised := TObject(AcquireExceptionObject);
      Cancel := True;
    end;
  Result := Ord(Cancel);
end;

procedure TArchive.SaveTo(Target: PAnsiChar; Format: Cardinal; OnProgress: TQkProgressEvent);
var
  Options: qkc_save_options;
  Progress: TProgress;
  Status: qkc_status;
  Error: Pqkc_error;
begin
  FillChar(Options, SizeOf(Options), 0);
  Options.size := SizeOf(Options);
  Options.format := Format;
  Options.user := @Progress;
  if Assigned(OnProgress) then
    Options.progress := ReportProgress;
  Progress.Event := OnProgress;
  Progress.Raised := nil;
  Error := nil;
  if Target = nil then
    Status := qkc_archive_save(FHandle, @Options, @Error)
  else
    Status := qkc_archive_save_as(FHandle, Target, @Options, @Error);
  if Progress.Raised <> nil then
  begin
    qkc_error_free(Error);
    raise Progress.Raised;
  end;
  QkCheck(Status, Error);
end;

procedure TArchive.Save(OnProgress: TQkProgressEvent);
begin
  SaveTo(nil, QKC_FORMAT_NONE, OnProgress);
end;

procedure TArchive.SaveAs(const FileName: TQkFileName; Format: Cardinal;
  OnProgress: TQkProgressEvent);
begin
  SaveTo(PAnsiChar(QkPath(FileName)), Format, OnProgress);
end;

{ TGame }

destructor TGame.Destroy;
begin
  qkc_game_free(FHandle);
  inherited;
end;

function TGame.Handle: Pqkc_game;
begin
  Result := FHandle;
end;

procedure TGame.LoadTables(const FileName: TQkFileName);
var
  Error: Pqkc_error;
begin
  QkCheck(qkc_game_load_tables(FHandle, PAnsiChar(QkPath(FileName)), @Error), Error);
end;

procedure TGame.OpenInstall(const Folder: TQkFileName);
var
  Error: Pqkc_error;
begin
  QkCheck(qkc_game_open_install(FHandle, PAnsiChar(QkPath(Folder)), @Error), Error);
end;

function TGame.Spawn(TemplateId: Cardinal): IQkObject;
var
  Owned: Pqkc_object;
  Error: Pqkc_error;
begin
  QkCheck(qkc_game_spawn(FHandle, TemplateId, nil, @Owned, @Error), Error);
  Result := FContext.Wrap(Owned);
end;

function TGame.Decode(const Data: TQkBytes; Mode, Mask: Cardinal): IQkObject;
var
  Wire: qkc_wire;
  Owned: Pqkc_object;
  Error: Pqkc_error;
begin
  Wire := WireOf(Mode, Mask);
  QkCheck(qkc_game_decode(FHandle, Pointer(Data), Length(Data), @Wire, @Owned, @Error), Error);
  Result := FContext.Wrap(Owned);
end;

{ TQkObject }

constructor TQkObject.Create(const AContext: IQkContext; AHandle: Pqkc_object);
var
  Error: Pqkc_error;
begin
  inherited Create;
  FContext := AContext;
  QkCheck(qkc_object_retain(AHandle, @FHandle, @Error), Error);
  QkCheck(qkc_object_set_host_word(FHandle, qkc_size(Pointer(Self)), @Error), Error);
end;

destructor TQkObject.Destroy;
begin
  // A word that stayed would dangle, and keep the node from being unloaded.
  qkc_object_set_host_word(FHandle, 0, nil);
  qkc_object_free(FHandle);
  inherited;
end;

function TQkObject.Instance: TQkObject;
begin
  Result := Self;
end;

function TQkObject.Handle: Pqkc_object;
begin
  Result := FHandle;
end;

function TQkObject.GetSpecifics: IQkSpecifics;
begin
  Result := TSpecifics.Create(Self);
end;

function TQkObject.GetSubElements: IQkSubElements;
begin
  Result := TSubElements.Create(Self);
end;

function TQkObject.FullName: TQkBytes;
var
  View: qkc_view;
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_name(FHandle, @View, @Error), Error);
  Result := CopyOf(View.data, View.length);
end;

// As the name spells it, which may be in another case than the class does.
function TQkObject.Suffix: TQkBytes;
var
  Full: TQkBytes;
  Info: qkc_class;
  Error: Pqkc_error;
begin
  Full := FullName;
  QkCheck(qkc_object_class(FHandle, @Info, @Error), Error);
  Result := CopyOf(PAnsiChar(Full) + Length(Full) - Info.suffix.length, Info.suffix.length);
end;

function TQkObject.GetName: TQkBytes;
begin
  Result := FullName;
  SetLength(Result, Length(Result) - Length(Suffix));
end;

procedure TQkObject.SetName(const Value: TQkBytes);
var
  Full: TQkBytes;
  Error: Pqkc_error;
begin
  Full := Joined(Value, Suffix);
  if FContext.ClassOf(Full) <> FContext.ClassOf(FullName) then
    raise EQkError.CreateStatus(QKC_MISUSE, 'that name would give the object another class');
  QkCheck(qkc_object_rename(FHandle, Pointer(Full), Length(Full), @Error), Error);
end;

function TQkObject.Path: TQkBytes;
var
  Needed: qkc_size;
  Status: qkc_status;
  Error: Pqkc_error;
begin
  Needed := 128;
  repeat
    Allocate(Result, Needed);
    Status := qkc_object_path(FHandle, Pointer(Result), Needed, @Needed, @Error);
  until Status <> QKC_BUFFER_TOO_SMALL;
  QkCheck(Status, Error);
  SetLength(Result, Needed);
end;

function TQkObject.Kind: Cardinal;
var
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_kind(FHandle, @Result, @Error), Error);
end;

function TQkObject.State: Cardinal;
var
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_state(FHandle, @Result, @Error), Error);
end;

function TQkObject.Loaded: Boolean;
begin
  Result := State and QKC_STATE_LOADED <> 0;
end;

function TQkObject.Modified: Boolean;
begin
  Result := State and QKC_STATE_MODIFIED <> 0;
end;

function TQkObject.Parent: IQkObject;
var
  Owned: Pqkc_object;
  Error: Pqkc_error;
begin
  Owned := nil;
  Found(qkc_object_parent(FHandle, @Owned, @Error), Error);
  Result := FContext.Wrap(Owned);
end;

function TQkObject.Find(const APath: TQkBytes): IQkObject;
var
  Owned: Pqkc_object;
  Error: Pqkc_error;
begin
  Owned := nil;
  Found(qkc_object_find(FHandle, Pointer(APath), Length(APath), @Owned, @Error), Error);
  Result := FContext.Wrap(Owned);
end;

function TQkObject.At(const APath: TQkBytes): IQkObject;
var
  Owned: Pqkc_object;
  Error: Pqkc_error;
begin
  Need(qkc_object_find(FHandle, Pointer(APath), Length(APath), @Owned, @Error), Error, APath);
  Result := FContext.Wrap(Owned);
end;

function TQkObject.Remove: Integer;
var
  Index: qkc_size;
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_remove(FHandle, @Index, @Error), Error);
  Result := Index;
end;

function TQkObject.GetIntSpec(const Specific: TQkBytes): Int64;
var
  Error: Pqkc_error;
begin
  Need(qkc_object_get_int(FHandle, Pointer(Specific), Length(Specific), @Result, @Error), Error,
    Specific);
end;

procedure TQkObject.SetIntSpec(const Specific: TQkBytes; Value: Int64);
var
  Error: Pqkc_error;
begin
  Need(qkc_object_set_int(FHandle, Pointer(Specific), Length(Specific), Value, @Error), Error,
    Specific);
end;

function TQkObject.GetFloatSpec(const Specific: TQkBytes): Double;
var
  Error: Pqkc_error;
begin
  Need(qkc_object_get_double(FHandle, Pointer(Specific), Length(Specific), @Result, @Error), Error,
    Specific);
end;

procedure TQkObject.SetFloatSpec(const Specific: TQkBytes; Value: Double);
var
  Error: Pqkc_error;
begin
  Need(qkc_object_set_double(FHandle, Pointer(Specific), Length(Specific), Value, @Error), Error,
    Specific);
end;

function TQkObject.GetFloatsSpec(const Specific: TQkBytes): TQkFloats;
var
  Needed: qkc_size;
  Status: qkc_status;
  Error: Pqkc_error;
begin
  Result := nil;
  Needed := 9;
  repeat
    SetLength(Result, Needed);
    Status := qkc_object_get_floats(FHandle, Pointer(Specific), Length(Specific), Pointer(Result),
      Needed, @Needed, @Error);
  until Status <> QKC_BUFFER_TOO_SMALL;
  if not Found(Status, Error) then
    Needed := 0;
  SetLength(Result, Needed);
end;

procedure TQkObject.SetFloatsSpec(const Specific: TQkBytes; const Values: array of Single);
var
  First: Pointer;
  Error: Pqkc_error;
begin
  First := nil;
  if Length(Values) > 0 then
    First := @Values[0];
  Need(qkc_object_set_floats(FHandle, Pointer(Specific), Length(Specific), First, Length(Values),
    @Error), Error, Specific);
end;

function TQkObject.GetContent: TQkBytes;
var
  Size: UInt64;
  Filled: qkc_size;
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_content_size(FHandle, @Size, @Error), Error);
  Allocate(Result, Size);
  QkCheck(qkc_object_read_content(FHandle, Pointer(Result), Size, @Filled, @Error), Error);
  SetLength(Result, Filled);
end;

procedure TQkObject.SetContent(const Value: TQkBytes);
var
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_set_content(FHandle, Pointer(Value), Length(Value), @Error), Error);
end;

function TQkObject.Put(const APath, Data: TQkBytes): IQkObject;
var
  Owned: Pqkc_object;
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_put(FHandle, Pointer(APath), Length(APath), Pointer(Data), Length(Data),
    @Owned, @Error), Error);
  Result := FContext.Wrap(Owned);
end;

function TQkObject.OpenStream: TStream;
begin
  Result := TContentStream.Create(FHandle);
end;

function TQkObject.Encode(Mode, Mask: Cardinal): TQkBytes;
var
  Wire: qkc_wire;
  Buffer: Pqkc_buffer;
  View: qkc_view;
  Error: Pqkc_error;
begin
  Wire := WireOf(Mode, Mask);
  QkCheck(qkc_buffer_new(@Buffer, @Error), Error);
  try
    QkCheck(qkc_buffer_encode(Buffer, FHandle, @Wire, @Error), Error);
    QkCheck(qkc_buffer_view(Buffer, @View, @Error), Error);
    Result := CopyOf(View.data, View.length);
  finally
    qkc_buffer_free(Buffer);
  end;
end;

procedure TQkObject.Unload;
var
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_unload(FHandle, @Error), Error);
end;

constructor TPart.Create(Owner: TQkObject);
begin
  inherited Create(Owner.FContext);
  FOwner := Owner;
end;

{ TSpecifics }

function TSpecifics.GetValue(const Name: TQkBytes): TQkBytes;
var
  Value: TQkBytes;
  Needed: qkc_size;
  Status: qkc_status;
  Error: Pqkc_error;
begin
  Needed := 64;
  repeat
    Allocate(Value, Needed);
    Status := qkc_object_get(FOwner.Handle, Pointer(Name), Length(Name), Pointer(Value), Needed,
      @Needed, @Error);
  until Status <> QKC_BUFFER_TOO_SMALL;
  if not Found(Status, Error) then
    Needed := 0;
  SetLength(Value, Needed);
  Result := Value;
end;

procedure TSpecifics.SetValue(const Name, Value: TQkBytes);
var
  Error: Pqkc_error;
begin
  Need(qkc_object_set(FOwner.Handle, Pointer(Name), Length(Name), Pointer(Value), Length(Value),
    @Error), Error, Name);
end;

function TSpecifics.Snapshot: Pqkc_specifics;
var
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_specifics(FOwner.Handle, @Result, @Error), Error);
end;

procedure TSpecifics.Fetch(Index: Integer; out Name, Value: TQkBytes);
var
  List: Pqkc_specifics;
  View: qkc_view;
  Held: qkc_value;
  Error: Pqkc_error;
begin
  List := Snapshot;
  try
    NeedIndex(qkc_specifics_get(List, Position(Index), @View, @Held, @Error), Error, Index);
    Name := CopyOf(View.data, View.length);
    if Held.kind in [QKC_VALUE_BOOL..QKC_VALUE_DOUBLE] then
      Value := GetValue(Name)
    else
      Value := CopyOf(Held.data, Held.length);
  finally
    qkc_specifics_free(List);
  end;
end;

function TSpecifics.GetName(Index: Integer): TQkBytes;
var
  Value: TQkBytes;
begin
  Fetch(Index, Result, Value);
end;

function TSpecifics.GetValueFromIndex(Index: Integer): TQkBytes;
var
  Name: TQkBytes;
begin
  Fetch(Index, Name, Result);
end;

function TSpecifics.Count: Integer;
var
  List: Pqkc_specifics;
  Total: qkc_size;
  Error: Pqkc_error;
begin
  List := Snapshot;
  try
    QkCheck(qkc_specifics_count(List, @Total, @Error), Error);
  finally
    qkc_specifics_free(List);
  end;
  Result := Total;
end;

function TSpecifics.Has(const Name: TQkBytes): Boolean;
var
  Error: Pqkc_error;
begin
  Result := Found(qkc_object_has(FOwner.Handle, Pointer(Name), Length(Name), @Error), Error);
end;

procedure TSpecifics.Add(const Name, Value: TQkBytes);
var
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_add(FOwner.Handle, Pointer(Name), Length(Name), Pointer(Value), Length(Value),
    @Error), Error);
end;

procedure TSpecifics.Delete(const Name: TQkBytes);
var
  Error: Pqkc_error;
begin
  Found(qkc_object_unset(FOwner.Handle, Pointer(Name), Length(Name), @Error), Error);
end;

{ TSubElements }

function TSubElements.GetItem(Index: Integer): IQkObject;
var
  Owned: Pqkc_object;
  Error: Pqkc_error;
begin
  NeedIndex(qkc_object_child(FOwner.Handle, Position(Index), @Owned, @Error), Error, Index);
  Result := FContext.Wrap(Owned);
end;

function TSubElements.Count: Integer;
var
  Total: qkc_size;
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_child_count(FOwner.Handle, @Total, @Error), Error);
  Result := Total;
end;

function TSubElements.FindName(const FullName: TQkBytes): IQkObject;
var
  Owned: Pqkc_object;
  Error: Pqkc_error;
begin
  Owned := nil;
  Found(qkc_object_child_named(FOwner.Handle, Pointer(FullName), Length(FullName), @Owned, @Error),
    Error);
  Result := FContext.Wrap(Owned);
end;

function TSubElements.AddNew(const FullName: TQkBytes; Kind: Cardinal): IQkObject;
var
  Owned: Pqkc_object;
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_create_child(FOwner.Handle, QKC_LAST, Pointer(FullName), Length(FullName),
    Kind, @Owned, @Error), Error);
  Result := FContext.Wrap(Owned);
end;

function TSubElements.AddClone(const Source: IQkObject): IQkObject;
var
  Owned: Pqkc_object;
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_clone(HandleOf(Source), FOwner.Handle, QKC_LAST, @Owned, @Error), Error);
  Result := FContext.Wrap(Owned);
end;

procedure TSubElements.InsertAt(Index: qkc_size; const Child: IQkObject);
var
  Error: Pqkc_error;
begin
  QkCheck(qkc_object_insert(FOwner.Handle, Index, HandleOf(Child), @Error), Error);
end;

procedure TSubElements.Add(const Child: IQkObject);
begin
  InsertAt(QKC_LAST, Child);
end;

procedure TSubElements.Insert(Index: Integer; const Child: IQkObject);
begin
  InsertAt(Position(Index), Child);
end;

procedure TSubElements.Delete(Index: Integer);
begin
  GetItem(Index).Remove;
end;

{ TContentStream }

constructor TContentStream.Create(Source: Pqkc_object);
var
  Error: Pqkc_error;
begin
  inherited Create;
  QkCheck(qkc_object_open_stream(Source, @FHandle, @Error), Error);
end;

destructor TContentStream.Destroy;
begin
  qkc_stream_free(FHandle);
  inherited;
end;

function TContentStream.GetSize: Int64;
var
  Current: UInt64;
  Error: Pqkc_error;
begin
  QkCheck(qkc_stream_tell(FHandle, @Current, Pointer(@Result), @Error), Error);
end;

function TContentStream.Read(var Buffer; Count: Longint): Longint;
var
  Filled: qkc_size;
  Error: Pqkc_error;
begin
  Filled := 0;
  if Count > 0 then
    QkCheck(qkc_stream_read(FHandle, @Buffer, Count, @Filled, @Error), Error);
  Result := Filled;
end;

// Nothing is written, which TStream.WriteBuffer raises for.
function TContentStream.Write(const Buffer; Count: Longint): Longint;
begin
  Result := 0;
end;

function TContentStream.Seek(const Offset: Int64; Origin: TSeekOrigin): Int64;
var
  Current, Total: UInt64;
  Error: Pqkc_error;
begin
  QkCheck(qkc_stream_tell(FHandle, @Current, @Total, @Error), Error);
  case Origin of
    soCurrent: Result := Int64(Current) + Offset;
    soEnd: Result := Int64(Total) + Offset;
  else
    Result := Offset;
  end;
  if Result < 0 then
    raise EQkError.CreateStatus(QKC_OUT_OF_RANGE, 'cannot seek to before the start');
  QkCheck(qkc_stream_seek(FHandle, Result, @Error), Error);
end;

end.
