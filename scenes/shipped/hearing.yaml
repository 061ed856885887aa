sightline: 1
name: Hearing
caption: >-
  Three guards stand 6 m from one bell. It is loudest in the open, quieter round through a door, and faint through a
  wall. To the east, a thief passes a sentry crouching, walking and running.
duration: 22
layers: [wall, character]

archetypes:
  wall: {layer: wall}
  listener:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.5
    behavior: {investigate_at: combat}      # hearing alone stops at alert, so these only turn to look
    alert: {hold: {suspicious: 2, alert: 2}}
    sensors:
      # Each wall on the straight line takes 80% of what is left.
      ears: {type: auditory, range: 14, interval: 1, phase: 0.1, only: enemies, muffled_by: {wall: 0.8}}

objects:
  - {id: west-room, archetype: wall, at: [-7, 4], colliders: [
      {at: [0, 3], shape: {box: [6.3, 0.3]}}, {at: [0, -3], shape: {box: [6.3, 0.3]}},
      {at: [-3, 0], shape: {box: [0.3, 6]}}, {at: [3, 0], shape: {box: [0.3, 6]}}]}
  - {id: east-room, archetype: wall, at: [7, 4], colliders: [
      {at: [0, 3], shape: {box: [6.3, 0.3]}}, {at: [0, -3], shape: {box: [6.3, 0.3]}},
      {at: [3, 0], shape: {box: [0.3, 6]}}, {at: [-3, -0.75], shape: {box: [0.3, 4.5]}}]}
  - {id: door, archetype: wall, at: [4, 6.25], shape: {box: [0.2, 1.5]}, door: {open: true}, color: "#b08d57"}
  - {id: bell, at: [0, 3], shape: {circle: 0.25}, layer: none, color: "#e0c060"}
  - {id: open-air, archetype: listener, at: [0, 9], facing: 90}
  - {id: walled-in, archetype: listener, at: [-6, 3], facing: 180}
  - {id: next-door, archetype: listener, at: [6, 3], facing: 0}

  - {id: sentry, archetype: listener, at: [17, 2], facing: -90, sensors: {ears: {range: 7, interval: 0.1}}}
  - id: thief
    shape: {circle: 0.4}
    layer: character
    team: thieves
    tags: [player]
    speed: 2
    stance: crouch
    stances: {run: {footsteps: 7}}          # crouching steps carry 1 m, and walking steps 3 m
    path: [[0, 13.5, 4], [8, 21, 4], [9, 21, 4], [12.75, 13.5, 4], [17, 13.5, 4], [19.5, 23.5, 4]]

script:
  - {at: 1, noise: {position: [0, 3], radius: 12}}
  - {at: 7, close: door}
  - {at: 8, noise: {position: [0, 3], radius: 12}}
  - {at: 9, stance: {object: thief, to: walk}}
  - {at: 14, open: door}
  - {at: 15, noise: {position: [0, 3], radius: 12}}
  - {at: 17, stance: {object: thief, to: run}}

notes:
  - {at: [0, 11.2], text: In the open}
  - {at: [-7, 7.8], text: Through a wall}
  - {at: [7, 7.8], text: "Round through an open door"}
  - {at: [0, 1.9], text: "Rings at 1, 8 and 15 s"}
  - {at: [18, -0.6], text: "Footsteps carry 1 m crouching,"}
  - {at: [18, -1.6], text: "3 m walking and 7 m running"}

expect:
  - {name: half as loud at half the radius, object: open-air, key: ears.loudness, equals: 0.5, from: 1, to: 1.2}
  - {name: a wall takes four fifths, object: walled-in, key: ears.loudness, equals: 0.1, from: 1, to: 1.2}
  - {name: the way round is louder, object: next-door, key: ears.loudness, min: 0.25, max: 0.4, from: 1, to: 1.2}
  - {name: a closed door is a wall, object: next-door, key: ears.loudness, equals: 0.1, from: 8, to: 8.2}
  - {name: crouching is not heard, object: sentry, never_detects: thief, to: 9}
  - {name: walking is heard from close by, object: sentry, detects: thief, from: 9, to: 13}
  - {name: running is heard from farther off, object: sentry, detects: thief, from: 17, to: 17.35}
  - {name: hearing never means combat, object: sentry, never_exceeds: alert}
