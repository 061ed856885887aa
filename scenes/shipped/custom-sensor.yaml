sightline: 1
name: Custom sensors
caption: >-
  Two sensors written in Starlark. The turret picks the nearest enemy with a clear line. The captain scores what he
  sees, and picks the archer once she draws her bow. A script beside your own scene reloads each time you save it.
duration: 14
archetypes:
  raider: {shape: {circle: 0.4}, layer: character, team: raiders, properties: {danger: 0}}
  sentry: {shape: {circle: 0.4}, layer: character, team: guards}
objects:
  - {id: divider, at: [0, 0], shape: {box: [0.4, 14]}, layer: wall}
  - {id: pillar, at: [-7.5, 1.6], shape: {box: [1.6, 0.8]}, layer: wall}

  - id: turret
    archetype: sentry
    at: [-7.5, -1]
    facing: 90
    sensors:
      nearest: {type: script, file: nearest.star, radius: 5.5, interval: 0.1}
  - {id: lurker, archetype: raider, path: [[0, -7.5, 2.7], [8, -7.5, 2.7], [10, -9.8, 1.2]]}
  - {id: runner, archetype: raider, tags: [player], path: [[0, -2, 5], [4, -3.5, 0], [14, -3.5, -3.5]]}

  - id: captain
    archetype: sentry
    at: [7.5, -5]
    facing: 90
    sensors:
      eyes: {type: optical, range: 10, fov: 70, interval: 0.1}
      threat: {type: script, file: threat.star, interval: 0.2}
  - {id: brute, archetype: raider, properties: {danger: 0.3}, path: [[0, 4.5, 3], [10, 6, -1]]}
  - {id: archer, archetype: raider, at: [10.5, 3], facing: -110}
notes:
  - {at: [-7.5, 6.3], text: "nearest.star: the pillar hides the lurker"}
  - {at: [7.5, 6.3], text: "threat.star: nearness plus danger"}
script:
  - {at: 6, set: {archer.properties.danger: 1.5}}
expect:
  - {name: the pillar hides the lurker, object: turret, never_detects: lurker, to: 8}
  - {name: the runner is the only choice, object: turret, key: nearest.target, equals: runner, from: 4, to: 8, always: true}
  - {name: the lurker steps out nearer, object: turret, key: nearest.target, equals: lurker, from: 10, always: true}
  - {name: the brute is the threat at first, object: captain, key: threat.target, equals: brute, from: 1, to: 6, always: true}
  - {name: the drawn bow outranks him, object: captain, key: threat.target, equals: archer, from: 6.5, always: true}
  - {name: the captain does not dither, object: captain, key: threat.switches, max: 2, from: 1, always: true}
