; Registers and removes the file types, for the present user.

!define CLASSES "Software\Classes"

!macro AddType type description
  WriteRegStr HKCU "${CLASSES}\${type}" "" "${description}"
  WriteRegStr HKCU "${CLASSES}\${type}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${type}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro RemoveType type description
  DeleteRegKey HKCU "${CLASSES}\${type}"
!macroend

; Lists Lifebridge under "Open with". The program that opens such files stays the same.
!macro AddOffer ending type
  WriteRegStr HKCU "${CLASSES}\${ending}\OpenWithProgids" "${type}" ""
!macroend

!macro RemoveOffer ending type
  DeleteRegValue HKCU "${CLASSES}\${ending}\OpenWithProgids" "${type}"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${ending}\OpenWithProgids"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${ending}"
!macroend

!macro AddOwn ending type description
  !insertmacro AddType "${type}" "${description}"
  !insertmacro AddOffer "${ending}" "${type}"
  WriteRegStr HKCU "${CLASSES}\${ending}" "" "${type}"
!macroend

!macro RemoveOwn ending type description
  ReadRegStr $0 HKCU "${CLASSES}\${ending}" ""
  ${If} $0 == "${type}"
    DeleteRegValue HKCU "${CLASSES}\${ending}" ""
  ${EndIf}
  !insertmacro RemoveOffer "${ending}" "${type}"
  !insertmacro RemoveType "${type}" ""
!macroend

; The action is Add or Remove.
!macro FileTypes action
  !insertmacro ${action}Own .lifeworld Lifebridge.World "$(World)"
  !insertmacro ${action}Own .lifelist Lifebridge.Playlist "$(Playlist)"
  !insertmacro ${action}Own .liferec Lifebridge.Recording "$(Recording)"
  !insertmacro ${action}Own .lifelayout Lifebridge.Layout "$(Layout)"

  !insertmacro ${action}Type Lifebridge.Pattern "$(Pattern)"
  !insertmacro ${action}Offer .rle Lifebridge.Pattern
  !insertmacro ${action}Offer .cells Lifebridge.Pattern
  !insertmacro ${action}Offer .lif Lifebridge.Pattern
  !insertmacro ${action}Offer .life Lifebridge.Pattern
  !insertmacro ${action}Offer .mc Lifebridge.Pattern
  !insertmacro ${action}Offer .mcl Lifebridge.Pattern

  ; SHCNE_ASSOCCHANGED makes Explorer read them again.
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend
