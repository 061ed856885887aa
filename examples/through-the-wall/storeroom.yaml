# This scene has a bug on purpose. docs/tutorial-debugging.md finds it.
sightline: 1
name: Storeroom
caption: A thief keeps to the corridor behind the partition, and is still caught.
duration: 14
layers: [wall, decor, character]
archetypes:
  guard:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.4
    sensors:
      eyes: {type: optical, range: 9, fov: 80, interval: 0.1, obstructed_by: [wall]}
      ears: {type: auditory, range: 14, interval: 0.1, muffled_by: {wall: 0.6}}
    alert: {time_to_detect: 1.2}
    shout: {radius: 16}
objects:
  - {id: north-wall, at: [0, 5], shape: {box: [24.4, 0.4]}, layer: wall}
  - {id: south-wall, at: [0, -5], shape: {box: [24.4, 0.4]}, layer: wall}
  - {id: west-wall, at: [-12, 0], shape: {box: [0.4, 9.6]}, layer: wall}
  - {id: east-wall, at: [12, 0], shape: {box: [0.4, 9.6]}, layer: wall}
  - {id: shelves, at: [-6.9, 2], shape: {box: [9.8, 0.4]}, layer: wall}
  - {id: partition, at: [1.5, 2], shape: {box: [7, 0.4]}, layer: decor}
  - {id: lockers, at: [7.4, 2], shape: {box: [4.8, 0.4]}, layer: wall}
  - {id: crate-1, at: [-6, -1.5], shape: {box: [1.4, 1.4]}, layer: wall}
  - {id: crate-2, at: [6.5, -1], shape: {box: [1.4, 1.4]}, layer: wall}
  - {id: gus, archetype: guard, at: [1, -3], facing: 90, pan: {from: 65, to: 115, speed: 15}}
  - {id: hana, archetype: guard, at: [-9, -3.2], facing: 0}
  - {id: thief, shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], speed: 1.6,
     path: [[0, -10.5, 3.5], [12, 8, 3.5]]}
expect:
  - {name: the shelves hide the thief, object: gus, never_detects: thief, to: 4}
