sources = files(
  'bridge.c',
  'bus-tracker.c',
  'channel.c',
  'child.c',
  'connection.c',
  'describe.c',
  'flash-avrdude.c',
  'flash.c',
  'kept-sketches.c',
  'known-faults.c',
  'last-bridge.c',
  'levels.c',
  'port-error-' + system + '.c',
  'port-error.c',
  'port-list.c',
  'port-stream-' + system + '.c',
  'port-system-' + system + '.c',
  'port.c',
  'probe.c',
  'race-setting.c',
  'report.c',
  'serial-line.c',
  'simulator.c',
  'supply.c',
  'survey.c',
  'tile-update.c',
  'tile-series.c',
  'tile-socket.c',
  'topology.c',
  'transport.c',
  'warning.c',
)

needs = [serialport, lib['support'], lib['wiring']]
if system == 'windows'
  needs += cc.find_library('setupapi')
endif
lib += {
  'device': declare_dependency(
    link_with: static_library('lb-device', sources, dependencies: needs),
    dependencies: needs,
  ),
}
