sightline: 1
name: The gate
caption: The thief crosses the road out of the sentry's sight. On hard, the sentry sees far enough.
include: [../cast.yaml]
duration: 10

objects:
  - {id: west wall, at: [-7, 1], shape: {box: [10, 1]}, layer: wall}
  - {id: east wall, at: [7, 1], shape: {box: [10, 1]}, layer: wall}
  - {id: sentry, archetype: guard, at: [0, 0], facing: -90}
  - {id: thief, archetype: thief, path: [[0, -10, -9], [10, 10, -9]]}

expect:
  - {name: the road is safe, object: sentry, never_detects: thief, variant: [none, easy, normal]}
  - {name: the road is watched, object: sentry, detects: thief, variant: hard}
