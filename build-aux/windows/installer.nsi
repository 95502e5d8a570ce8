; Installs the folder Lifebridge for one user, who needs no administrator.
; scripts/package-windows defines VERSION, OUTPUT and KILOBYTES, and writes remove-files.nsh.
Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Lifebridge"
!define RUN_KEY "Software\Microsoft\Windows\CurrentVersion\Run"
!define PROGRAM "$INSTDIR\bin\lifebridge.exe"
; Exit codes. NSIS itself uses 1 and 2.
!define STILL_RUNNING 3
!define CANNOT_WRITE 4

Name Lifebridge
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Lifebridge"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "Lifebridge ${VERSION}"
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define MUI_ICON lifebridge.ico
!define MUI_UNICON lifebridge.ico
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(KeepsData)"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!include texts.nsh
!include file-types.nsh
!include running.nsh

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName Lifebridge
VIAddVersionKey /LANG=0 FileDescription "Lifebridge Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "GNU GPL, version 3 or later"

Function CheckFolder
  CreateDirectory "$INSTDIR"
  ClearErrors
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    MessageBox MB_OK|MB_ICONSTOP "$(CannotWrite)" /SD IDOK
    SetErrorLevel ${CANNOT_WRITE}
    Quit
  ${EndIf}
  Delete $0
FunctionEnd

; $R0 is its folder.
; Only the earlier version's uninstaller knows that version's files. With _?= it runs in place, and
; so can be waited for. The start at login names the folder, and is kept only if that stays the same.
Function RemoveEarlierVersion
  ${If} $R0 == ""
  ${OrIfNot} ${FileExists} "$R0\uninstall.exe"
    Return
  ${EndIf}
  ${If} $R0 == $INSTDIR
    ExecWait '"$R0\uninstall.exe" /S /UPGRADE _?=$R0'
  ${Else}
    ExecWait '"$R0\uninstall.exe" /S _?=$R0'
  ${EndIf}
  Delete "$R0\uninstall.exe"
  RMDir $R0
FunctionEnd

Section
  ReadRegStr $R0 HKCU "${UNINSTALL_KEY}" InstallLocation
  !insertmacro RequireClosed $R0
  !insertmacro RequireClosed $INSTDIR
  Call CheckFolder
  Call RemoveEarlierVersion

  ; The uninstaller comes first, so that it can also remove an installation that broke off.
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Lifebridge
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Lifebridge project"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1

  File /r "Lifebridge\*"
  CreateShortcut /NoWorkingDir "$SMPROGRAMS\Lifebridge.lnk" "${PROGRAM}" "" "" 0 SW_SHOWNORMAL "" "$(Summary)"
  !insertmacro FileTypes Add
SectionEnd

Section Uninstall
  !insertmacro RequireClosed $INSTDIR
  SetOutPath "$TEMP"
  !include remove-files.nsh

  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 /UPGRADE $1
  ${If} ${Errors}
    !insertmacro FileTypes Remove
    Delete "$SMPROGRAMS\Lifebridge.lnk"
    DeleteRegValue HKCU "${RUN_KEY}" "Lifebridge Exhibition"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
  ${EndIf}
SectionEnd
