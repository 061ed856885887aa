sightline: 1
name: Lobby
caption: A motion detector misses a thief who creeps, and trips when she runs.
duration: 10
objects:
  - {id: alarm, team: guards, sensors: {pir: {type: motion, radius: 6, interval: 0.1}}}
  - {id: thief, shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], path: [[0, -5, 2], [6, -2, 2], [10, 10, 2]]}
expect:
  - {object: alarm, never_detects: thief, to: 6}
  - {object: alarm, reaches: alert, from: 6}
