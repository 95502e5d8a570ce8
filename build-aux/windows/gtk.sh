# shellcheck shell=bash disable=SC2154
# Adds to $tree what GLib, GTK and libadwaita load or start while they run.

# GLib starts programs through the helpers, and finds a window that is already open through gdbus.
add_helpers() {
  local name

  for name in gspawn-win64-helper gspawn-win64-helper-console gdbus; do
    add_from_prefix "bin/$name.exe"
  done
}

# gdk-pixbuf counts a relative path in its cache from the folder above bin. GTK uses SVG icons only
# if the cache names the type image/svg.
add_svg_loader() {
  local modules=lib/gdk-pixbuf-2.0/2.10.0 loaders

  loaders=("$prefix/$modules"/loaders/*svg.dll)
  ((${#loaders[@]})) || fail "$prefix/$modules/loaders has no loader for SVG. It comes with librsvg."
  add "${loaders[0]}" "$modules/loaders"
  printf '%s\n' "\"$modules/loaders/${loaders[0]##*/}\"" '"svg" 6 "gdk-pixbuf" "SVG" "LGPL"' \
    '"image/svg+xml" "image/svg" ""' '"svg" ""' '" <svg" "*    " 100' '' >"$tree/$modules/loaders.cache"
}

# Only the symbolic ones are needed. All of them are taken, as libadwaita's widgets name some too.
add_icons() {
  local theme=share/icons/Adwaita name

  add_from_prefix $theme/index.theme
  (cd "$prefix" && find $theme -name '*-symbolic*.svg' -exec cp -L --parents -t "$tree" {} +)
  find app "$tree/$theme" -name '*.svg' -printf '%f\n' >"$work/icons"
  grep -rhoE --include='*.c' --include='*.ui' '[a-z][a-z0-9-]*-symbolic' app | sort -u | while read -r name; do
    grep -qxF "$name.svg" "$work/icons" || warn "The Adwaita theme has no icon $name."
  done
}

add_schemas() {
  local schemas=share/glib-2.0/schemas file

  add_from_prefix $schemas/org.gtk.gtk4.Settings.FileChooser.gschema.xml
  for file in "$prefix/$schemas"/org.gtk.gtk4.Settings.*.xml; do
    add "$file" $schemas
  done
  glib-compile-schemas --strict "$tree/$schemas"
  rm "$tree/$schemas"/*.xml
}

add_translations() {
  local language domain

  while read -r language; do
    for domain in glib20 gtk40 libadwaita; do
      add_from_prefix "share/locale/$language/LC_MESSAGES/$domain.mo"
    done
  done <data/po/LINGUAS
}

add_for_gtk() {
  add_helpers
  add_svg_loader
  add_icons
  add_schemas
  add_translations
}
