sightline: 1
name: Shadows
caption: >-
  The thief is in the guard's line of sight nearly all the way. What changes is the light on him: the dark, a
  pillar's shadow, a bush and a lamp that is switched off all hide him, and a pool of light does not.
duration: 24
layers: [wall, character]
ambient_light: 0.1              # below the guard's min_visibility of 0.2

lights:
  - {id: street-lamp, at: [-7, 5], radius: 4}
  - {id: floodlight, at: [0, 8], radius: 6.5, core: 0.8, facing: -90, fov: 70}
  - {id: porch, at: [7.5, 5], radius: 4}

objects:
  - {id: house, at: [0, 8.7], shape: {box: [26, 0.6]}, layer: wall}
  - {id: pillar, at: [0, 6], shape: {box: [1.2, 0.8]}, layer: wall}
  # Not solid and on no layer: it blocks nothing, but hides whoever crouches in it.
  - {id: bush, at: [6.4, 4], shape: {capsule: {radius: 0.9, length: 3.6}}, solid: false, hides: {crouching: true}, color: "#3f7a4f"}

  - id: guard
    at: [0, -4]
    facing: 90
    shape: {circle: 0.4}
    layer: character
    team: guards
    alert: {time_to_detect: 4, hold: {unaware: 1, suspicious: 1.5, alert: 1.5}}
    sensors:
      eyes: {type: optical, range: 16, fov: 120, interval: 0.1}

  - id: thief
    shape: {circle: 0.4}
    layer: character
    team: thieves
    tags: [player]
    speed: 2
    path: [[0, -12.5, 4], [1, -12.5, 4], [7.25, 0, 4], [12, 0, 4], [14, 4, 4], [16.5, 6.5, 4], [19, 6.5, 4], [22, 12.5, 4]]

script:
  - {at: 14, stance: {object: thief, to: crouch}}
  - {at: 18.5, set: {lights.porch.on: false}}
  - {at: 19, stance: {object: thief, to: walk}}

notes:
  - {at: [-11.8, 2.4], text: Dark}
  - {at: [-7, 2.4], text: Lit}
  - {at: [0, 2.4], text: In the pillar's shadow}
  - {at: [6.4, 2.4], text: Crouched in a bush}
  - {at: [7.5, 7.4], text: Goes out at 18.5 s}

expect:
  - {name: the dark hides him, object: guard, never_detects: thief, to: 1.7}
  - {name: the lamp gives him away, object: guard, key: eyes.visibility, min: 0.99, from: 3, to: 4.5}
  - {name: a shadow hides him in plain line of sight, object: guard, never_detects: thief, from: 7.3, to: 12}
  - {name: the floodlight shows him as he leaves it, object: guard, detects: thief, from: 12, to: 13.5}
  - {name: the bush hides him under the lamp, object: guard, never_detects: thief, from: 14.2, to: 18.5}
  - {name: with the lamp out he walks away, object: guard, never_detects: thief, from: 18.5}
