# A room to tune in while the game is not running. A linked game's own level takes its place.
sightline: 1
objects:
  - {id: gus, archetype: guard}
  - {id: crate, at: [4, 1], shape: {box: [1, 1.5]}, layer: wall}
  - {id: player, archetype: thief, at: [9, 0], tags: [player]}
