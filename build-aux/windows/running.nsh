; Keeps the installer and the uninstaller from starting on files that are in use.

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

; Uses $0 to $2. It first waits five seconds, since gdbus ends a little later than the window.
!macro RequireClosed folder
  StrCpy $2 0
  ${Do}
    StrCpy $1 ""
    !insertmacro NoteIfRunning "${folder}\bin\gdbus.exe"
    !insertmacro NoteIfRunning "${folder}\bin\avrdude.exe"
    !insertmacro NoteIfRunning "${folder}\bin\lifebridge-sim.exe"
    !insertmacro NoteIfRunning "${folder}\bin\lifebridge-cli.exe"
    !insertmacro NoteIfRunning "${folder}\bin\lifebridge.exe"
    ${If} $1 == ""
      ${Break}
    ${ElseIf} $2 < 10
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
