cell_logic = files('cell/bus.c', 'cell/cell.c', 'cell/rule.c')
cell_sources = cell_logic + files('../protocol/bus-checksum.c', '../protocol/crc.c', 'cell/board-avr.c')
panel_sources = files('panel/board-avr.c', 'panel/panel.c')
polling_sources = files('polling-cell/polling-avr.c')
# Room beside the bootloader, and for a stack.
nano = {'flash': 30720, 'ram': 1536}
for_tests = nano + {'install': false}
# The sizes are those of protocol/tile.h.
tile_chip = ['-mmcu=atmega88pa', '-DF_CPU=8000000UL']
# At half a Nano's speed, the tile needs -O3 to keep up with the bus when its oscillator is slow.
tile = {'sources': cell_sources + files('tile/tag.c'), 'chip': tile_chip + ['-O3'], 'flash': 0x17c0, 'ram': 768}

firmware += {
  'tile': tile,
  'tile-bootloader': {
    'sources': files('../protocol/crc.c', 'tile/bootloader-avr.c'),
    'chip': tile_chip,
    'link_flags': ['-Wl,--section-start=.text=0x1800'],
    'flash': 2048,
    'ram': 768,
  },
  'highlife-tile': tile + {'flags': ['-DLB_CELL_BIRTH=72'], 'install': false},
  'cell': nano + {'sources': cell_sources},
  'panel': nano + {'sources': panel_sources},
  'other-rule-cell': for_tests + {'sources': cell_sources, 'flags': ['-DLB_CELL_BIRTH=4']}, # B2/S23
  'highlife-cell': for_tests + {'sources': cell_sources, 'flags': ['-DLB_CELL_BIRTH=72']}, # B36/S23
  'plain-panel': for_tests + {'sources': panel_sources, 'flags': ['-DLB_PANEL_MARK_TICKS=2', '-DLB_PANEL_WAIT_MS=0']},
  'polling-cell': for_tests + {'sources': polling_sources},
  'settled-cell': for_tests + {'sources': polling_sources, 'flags': ['-DSETTLE_MICROSECONDS=500']},
  'echo': for_tests + {'sources': files('../tests/installation/echo-avr.c')},
}

cell_sketch = files('arduino/LifeCell/LifeCell.ino')
panel_sketch = files('arduino/LifePanel/LifePanel.ino')
# The Arduino IDE opens a sketch only in a folder of the same name.
install_data(cell_sketch, install_dir: pkgdatadir / 'arduino/LifeCell')
install_data(panel_sketch, install_dir: pkgdatadir / 'arduino/LifePanel')

if have_simulator
  simulator_needs = [simavr, libm, lib['support'], lib['wiring']]
  if system == 'windows'
    simulator_needs += cc.find_library('winmm')
  endif
  simulator_dep = declare_dependency(
    link_with: static_library(
      'lb-simulator',
      files(
        'simulator/cable.c',
        'simulator/chip-adc.c',
        'simulator/chip-eeprom.c',
        'simulator/chip-flash.c',
        'simulator/chip-ports.c',
        'simulator/chip-uart.c',
        'simulator/chip-watchdog.c',
        'simulator/chip.c',
        'simulator/circuit.c',
        'simulator/commands-bridge.c',
        'simulator/commands-bus.c',
        'simulator/commands-cells.c',
        'simulator/commands-faults.c',
        'simulator/commands-panel.c',
        'simulator/commands-socket.c',
        'simulator/commands.c',
        'simulator/core.c',
        'simulator/eeprom.c',
        'simulator/installation.c',
        'simulator/isp.c',
        'simulator/logic.c',
        'simulator/native.c',
        'simulator/options.c',
        'simulator/pacer.c',
        'simulator/pipe-port.c',
        'simulator/plan.c',
        'simulator/power.c',
        'simulator/pty-' + system + '.c',
        'simulator/scheduler.c',
        'simulator/simulation.c',
        'simulator/socket.c',
        'simulator/stdio-lines.c',
        'simulator/system-' + system + '.c',
        'simulator/tolerances.c',
        'simulator/vcd.c',
      ),
      cell_logic,
      dependencies: simulator_needs,
    ),
    dependencies: simulator_needs,
  )
endif
