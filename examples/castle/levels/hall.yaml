sightline: 1
name: The hall
caption: The thief keeps behind the screen while a guard walks the hall.
include: [../cast.yaml]
duration: 10

objects:
  - {id: north wall, at: [0, 5], shape: {box: [22, 0.5]}, layer: wall}
  - {id: south wall, at: [0, -5], shape: {box: [22, 0.5]}, layer: wall}
  - {id: screen, at: [0, -2.5], shape: {box: [20, 0.3]}, layer: wall}
  - {id: gus, archetype: guard, at: [-8, 1], patrol: [[8, 1], [-8, 1]]}
  - {id: hana, archetype: guard, at: [9, 3], facing: 180, sensors: {eyes: {range: 12}}}
  - {id: thief, archetype: thief, path: [[0, -8, -3.8], [10, 8, -3.8]]}

expect:
  - {name: the screen hides the thief from gus, object: gus, never_detects: thief}
  - {name: the screen hides the thief from hana, object: hana, never_detects: thief}
