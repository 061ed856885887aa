# Everyone in the castle, and the difficulties. Each level includes this file.
sightline: 1
layers: [wall, character]

archetypes:
  guard:
    shape: {circle: 0.4}
    layer: character
    team: castle
    speed: 1.5
    alert: {time_to_detect: 1}
    sensors:
      eyes: {type: optical, range: 8, fov: 90}
  captain:
    extend: guard
    sensors:
      eyes: {fov: 120}
  thief:
    shape: {circle: 0.35}
    layer: character
    team: thieves
    tags: [player]

variants:
  easy:
    multiply: {guard.sensors.eyes.range: 0.75}
    set: {guard.alert.time_to_detect: 2}
  normal: {}   # the values above
  hard:
    multiply: {guard.sensors.eyes.range: 1.25, guard.speed: 1.2}
    set: {guard.alert.time_to_detect: 0.6}
