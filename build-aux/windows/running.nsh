; What the installer and the uninstaller do about files that are in use.

; Windows does not let a running program be opened for writing.
!macro NoteIfRunning file
  ${If} ${FileExists} "${file}"
    ClearErrors
    FileOpen $0 "${file}" a
    ${If} ${Errors}
      StrCpy $1 "${file}"
    ${Else}
      FileClose $0
    ${EndIf}
  ${EndIf}
!macroend

; Uses $0 to $2. It first waits two seconds, for a program that is just ending.
!macro RequireClosed folder
  StrCpy $2 0
  ${Do}
    StrCpy $1 ""
    !insertmacro NoteIfRunning "${folder}\bin\avrdude.exe"
    !insertmacro NoteIfRunning "${folder}\bin\lifebridge-sim.exe"
    !insertmacro NoteIfRunning "${folder}\bin\lifebridge-cli.exe"
    !insertmacro NoteIfRunning "${folder}\bin\lifebridge.exe"
    ${If} $1 == ""
      ${Break}
    ${ElseIf} $2 < 4
      IntOp $2 $2 + 1
      Sleep 500
    ${ElseIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel ${STILL_RUNNING}
      Quit
    ${Else}
      StrCpy $2 0
    ${EndIf}
  ${Loop}
!macroend

; gdbus.exe may outlive the window, and must not be ended: other GTK programs may have joined it.
; Windows lets its files be moved though not deleted, so they go among the temporary files.
Function un.RemoveFile
  Pop $0
  Delete $0
  ${If} ${FileExists} $0
    GetTempFileName $1
    Delete $1
    Rename $0 $1
  ${EndIf}
FunctionEnd

!macro RemoveFile file
  Push "${file}"
  Call un.RemoveFile
!macroend
