; What the installer says. It takes the language of Windows, or else the first one here.

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German

!macro Text name english german
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_GERMAN} "${german}"
!macroend

!insertmacro Text Summary \
  "Watch, load and extend a physical Game of Life" \
  "Ein Spiel des Lebens zum Anfassen beobachten, laden und erweitern"
!insertmacro Text World "Lifebridge World" "Lifebridge-Welt"
!insertmacro Text Playlist "Lifebridge Playlist" "Lifebridge-Playlist"
!insertmacro Text Recording "Lifebridge Recording" "Lifebridge-Aufzeichnung"
!insertmacro Text Layout "Lifebridge Layout" "Lifebridge-Anordnung"
!insertmacro Text Pattern "Life pattern" "Life-Muster"
!insertmacro Text KeepsData \
  "Lifebridge will be removed from this folder. Your worlds, recordings and settings are kept." \
  "Lifebridge wird aus diesem Ordner entfernt. Ihre Welten, Aufzeichnungen und Einstellungen bleiben erhalten."
!insertmacro Text StillRunning \
  "Lifebridge is still running. Close its windows, end its commands, and try again.$\n$\nIn use: $1" \
  "Lifebridge läuft noch. Schließen Sie seine Fenster, beenden Sie seine Befehle und versuchen Sie es noch einmal.$\n$\nIn Gebrauch: $1"
!insertmacro Text CannotWrite \
  "You cannot write to $INSTDIR. Start the installer again, and choose a folder of your own." \
  "Sie dürfen nicht in $INSTDIR schreiben. Starten Sie die Installation noch einmal und wählen Sie einen eigenen Ordner."
