sightline: 1
name: Rampart
caption: Gus should walk down the ramp and back, and turn round at the end of the rampart.
duration: 14
level: rampart.tmx
archetypes:
  guard:
    shape: {box: [0.6, 1.8]}
    layer: character
    team: guards
    speed: 3
    footing: {ledge: ledge}
    sensors:
      eyes: {type: optical, offset: [0, 0.6], range: 4, fov: 50, interval: 0.1}
      ledge: {type: ray, offset: [0.8, 0], direction: -90, length: 1, interval: 0.05, alerts: false, detects: [wall], obstructed_by: [wall]}
