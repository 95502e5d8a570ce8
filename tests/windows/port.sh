# shellcheck shell=bash disable=SC2034,SC2154
# Puts the Linux simulator behind Wine's COM1. Wine gives the further numbers to this computer's own
# ports, so the parts open no other.

# start_simulator [OPTION...]: it ends with its input, when the part does.
start_simulator() {
  mkfifo "$scratch/commands" "$scratch/answers"
  "$LB_LINUX_BUILD/lifebridge-sim" --link "$scratch/port" "$@" <"$scratch/commands" >"$scratch/answers" &
  simulator=$!
  exec 3>"$scratch/commands" 4<"$scratch/answers"
  must read -r -t 60 _ <&4

  # Wine reads its list of ports when it starts.
  must set_value 'HKLM\Software\Wine\Ports' COM1 "$scratch/port"
  restart_wine
  must same "$scratch/port" "$(readlink "$wine_prefix/dosdevices/com1")"
}

ask() {
  local answer

  echo "$1" >&3
  read -r -t 60 answer <&4 && echo "$answer"
}
