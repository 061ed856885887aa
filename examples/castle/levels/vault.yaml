sightline: 1
name: The vault
caption: A thief who walks straight at the captain is caught on every difficulty.
include: [../cast.yaml]
duration: 10

objects:
  - {id: north wall, at: [0, 3], shape: {box: [18, 0.5]}, layer: wall}
  - {id: south wall, at: [0, -3], shape: {box: [18, 0.5]}, layer: wall}
  - {id: chest, at: [8, 0], shape: {box: [1, 1.5]}, layer: wall, height: 0.8}
  - {id: odo, archetype: captain, at: [6, 0], facing: 180}
  - {id: thief, archetype: thief, path: [[0, -8, 0], [6, 3, 0]]}

expect:
  - {name: the front way is a trap, object: odo, reaches: combat}
