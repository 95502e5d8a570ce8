# shellcheck shell=bash disable=SC2154
# Watch, load, step and extend in the open window, whose 3×3 cells run a blinker on automatic.
# The evidence is the window's recording, which holds what the bridge has sensed.

recording=$drive/main-job.liferec

# The recording's last states as EVENT:CELLS, without those that have a wrong or an unknown cell.
last_sensed() {
  cli convert "$(windows_path "$recording")" sensed.csv &&
    tr -d '\r' <sensed.csv | tail -n "$1" | sed -n 's/^[0-9]*,[0-9]*,\([a-z]*\),[0-9]*,\([O./]*\),,,,$/\1:\2/p' | xargs
}

has_blinked() {
  last_sensed 3 | grep -F 'generation:.../OOO/... generation:.O./.O./.O.'
}

recorded_generations() {
  grep -c ^generation "$recording"
}

has_recorded() {
  (($(recorded_generations) >= $1))
}

step() {
  local before

  before=$(recorded_generations)
  xdotool key period
  must eventually has_recorded $((before + 1))
}

# expect_cells NAME EVENT CELLS: a simulator of the part's own is asked too.
expect_cells() {
  check "$1" eventually prints "$2:$3" last_sensed 1
  [[ ! ${simulator:-} ]] || check "and the simulator's LEDs agree" eventually prints "$3" ask leds
}

# do_main_job NAME: the name of its screenshots.
do_main_job() {
  rm -f "$recording"
  answer_dialog F7 'Record To' "$recording"
  check "watch: the blinker is sensed" eventually has_blinked
  screenshot "$1-watch"

  printf 'OO.\r\nO..\r\n..O\r\n' >"$drive/corner.cells"
  answer_dialog ctrl+o Open "$drive/corner.cells"
  expect_cells "load: a file is put onto the cells" start OO./O../..O
  step
  expect_cells "step: the cells make its next generation" generation OO./O../...

  printf '%s\n' '[Lifebridge World]' Version=1 Mode=extend Generation=0 Patch=8,8 \
    {Start,Field}'=torus 20x20 B3/S23 5,5 bo$''2bo$''3o!' >"$drive/glider.lifeworld"
  answer_dialog ctrl+o Open "$drive/glider.lifeworld"
  expect_cells "extend: a glider waits beside the dark cells" start .../.../...
  for _ in {1..12}; do step; done
  expect_cells "after 12 generations it is on the cells" generation .O./..O/OOO
  screenshot "$1-extend"
  for _ in {1..12}; do step; done
  expect_cells "after 24 it has left them" generation .../.../...
  close_window
  check "and is whole in the last world" grep -F 'Field=torus 20x20 B3/S23 11,11 bo$''2bo$''3o!' "$state/last.lifeworld"
}
