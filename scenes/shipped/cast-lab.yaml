sightline: 1
name: Cast lab
caption: >-
  Every cast shape, mask and filter, one to a lane. A cast is solid up to its obstruction and faint beyond it. Drag a
  target, or select a caster and change its sensor.
duration: 5
layers: [wall, glass, character]

archetypes:
  target: {shape: {circle: 0.4}, layer: character}
  wall: {shape: {box: [0.4, 1.6]}, layer: wall}
  pane: {shape: {box: [0.2, 1.6]}, layer: glass}
  # A caster is a bare point. Unless a lane says otherwise, it detects the layer character and nothing obstructs it.
  caster:
    sensors:
      cast: {type: ray, interval: 0, alerts: false}

objects:
  # Shapes.
  - {id: ray, archetype: caster, at: [-17, 8.5], sensors: {cast: {length: 9}}}
  - {id: ray-near, archetype: target, at: [-14, 9.15]}
  - {id: ray-far, archetype: target, at: [-10, 8.5]}

  - {id: circle, archetype: caster, at: [-17, 5], sensors: {cast: {length: 9, shape: {circle: 0.4}}}}
  - {id: circle-near, archetype: target, at: [-14, 5.65]}
  - {id: circle-far, archetype: target, at: [-10, 5]}

  - {id: box, archetype: caster, at: [-17, 1.5], sensors: {cast: {length: 8.5, shape: {box: [0.6, 1.4]}}}}
  - {id: box-near, archetype: target, at: [-14, 0.55]}
  - {id: box-far, archetype: target, at: [-10, 2.4]}

  - {id: capsule, archetype: caster, at: [-17, -2], sensors: {cast: {length: 8, shape: {capsule: {radius: 0.3, length: 1.6}}}}}
  - {id: capsule-near, archetype: target, at: [-14, -2.95]}
  - {id: capsule-far, archetype: target, at: [-7.8, -2]}

  - {id: arc, at: [-17, -5.5], sensors: {cast: {type: arc, control: [4, 2.6], end: [8, -0.4], obstructed_by: [wall], interval: 0, alerts: false}}}
  - {id: arc-wall, archetype: wall, at: [-13, -5.8], shape: {box: [0.4, 1.4]}}
  - {id: arc-far, archetype: target, at: [-9.4, -5.7]}

  - {id: sphere, at: [-17, -9], sensors: {cast: {type: sphere, shape: {capsule: {radius: 0.9, length: 5}}, offset: [3.4, 0], interval: 0, alerts: false}}}
  - {id: sphere-wall, archetype: wall, at: [-14, -9]}
  - {id: sphere-near, archetype: target, at: [-12, -9]}
  - {id: sphere-far, archetype: target, at: [-8.5, -9]}

  # Masks.
  - {id: all, archetype: caster, at: [-5, 8.5], sensors: {cast: {length: 9, obstructed_by: [wall]}}}
  - {id: all-first, archetype: target, at: [-3, 8.5]}
  - {id: all-second, archetype: target, at: [-1, 8.5]}
  - {id: all-wall, archetype: wall, at: [1, 8.5]}
  - {id: all-third, archetype: target, at: [3, 8.5]}

  - {id: first, archetype: caster, at: [-5, 5], sensors: {cast: {length: 9, obstructed_by: [character]}}}
  - {id: first-near, archetype: target, at: [-2, 5]}
  - {id: first-far, archetype: target, at: [2, 5]}

  - {id: through, archetype: caster, at: [-5, 1.5], sensors: {cast: {length: 9, obstructed_by: [wall]}}}
  - {id: through-pane, archetype: pane, at: [-1, 1.5]}
  - {id: through-far, archetype: target, at: [2, 1.5]}

  - {id: stopped, archetype: caster, at: [-5, -2], sensors: {cast: {length: 9, obstructed_by: [wall, glass]}}}
  - {id: stopped-pane, archetype: pane, at: [-1, -2]}
  - {id: stopped-far, archetype: target, at: [2, -2]}

  - {id: parts, archetype: caster, at: [-5, -5.5], sensors: {cast: {length: 9, detection_mode: collider}}}
  - {id: parts-knight, at: [0.5, -5.5], layer: character,
     colliders: [{id: shield, at: [-1, 0], shape: {box: [0.25, 1.2]}}, {id: body, shape: {circle: 0.5}}, {id: plume, at: [0.6, 0.7], shape: {circle: 0.25}}]}

  - {id: inside, archetype: caster, at: [-5, -9], sensors: {cast: {length: 9, obstructed_by: [wall], start_inside: skip}}}
  - {id: inside-fog, archetype: wall, at: [-4.7, -9], shape: {box: [2, 1.4]}, solid: false}
  - {id: inside-far, archetype: target, at: [2, -9]}

  # Filters.
  - {id: tags, archetype: caster, at: [7, 8.5], sensors: {cast: {length: 9, tags: [loot]}}}
  - {id: tags-plain, archetype: target, at: [10, 8.5]}
  - {id: tags-loot, archetype: target, at: [14, 8.5], tags: [loot]}

  - {id: ignore, archetype: caster, at: [7, 5], sensors: {cast: {length: 9, obstructed_by: [wall], ignore: [ignore-wall]}}}
  - {id: ignore-wall, archetype: wall, at: [11, 5]}
  - {id: ignore-far, archetype: target, at: [14, 5]}

  - {id: slope, archetype: caster, at: [7, 1.5], sensors: {cast: {length: 9, detects: [wall], obstructed_by: [wall], min_slope: 45}}}
  - {id: slope-ramp, archetype: wall, at: [10.5, 1.5], shape: {polygon: [[-1.5, -0.7], [1.5, -0.7], [1.5, 0.7]]}}
  - {id: slope-wall, archetype: wall, at: [14, 1.5]}

  - {id: height, archetype: caster, at: [7, -2], sensors: {cast: {length: 9, detects: [wall], obstructed_by: [wall], height: 1.5}}}
  - {id: height-low, archetype: wall, at: [10, -2], height: 1}
  - {id: height-high, archetype: wall, at: [14, -2], height: 2}

  - id: both
    at: [7, -5.5]
    sensors:
      beam: {type: ray, length: 9, interval: 0, alerts: false}
      close: {type: sphere, shape: {box: [4, 1.4]}, offset: [2, 0], interval: 0}
      cast: {type: boolean, op: and, of: [beam, close], interval: 0, alerts: false}
  - {id: both-near, archetype: target, at: [9.5, -5.5]}
  - {id: both-far, archetype: target, at: [14, -5.5]}

  - {id: manual, archetype: caster, at: [7, -9], sensors: {cast: {length: 9, interval: manual}}}
  - {id: manual-far, archetype: target, at: [14, -9]}

script:
  - {at: 2, pulse: manual.cast}

notes:
  - {at: [-12.5, 11.4], text: SHAPES}
  - {at: [-12.5, 10.2], text: "A ray has no width"}
  - {at: [-12.5, 6.7], text: "A circle catches what a ray passes"}
  - {at: [-12.5, 3.2], text: "A box sweeps its full width"}
  - {at: [-12.5, -0.3], text: "A capsule lies along the cast"}
  - {at: [-12.5, -3.8], text: "An arc lobs over a wall"}
  - {at: [-12.5, -7.3], text: "sphere overlaps any shape, through walls"}
  - {at: [-0.5, 11.4], text: MASKS}
  - {at: [-0.5, 10.2], text: "Everything up to the obstruction"}
  - {at: [-0.5, 6.7], text: "In both masks: detected, and it obstructs"}
  - {at: [-0.5, 3.2], text: "In neither mask: glass is not there"}
  - {at: [-0.5, -0.3], text: "In obstructed_by only: glass stops it unseen"}
  - {at: [-0.5, -3.8], text: "detection_mode: collider names the part"}
  - {at: [-0.5, -7.3], text: "start_inside: skip leaves the fog it starts in"}
  - {at: [11.5, 11.4], text: FILTERS}
  - {at: [11.5, 10.2], text: "tags: only the one tagged loot"}
  - {at: [11.5, 6.7], text: "ignore: this wall does not obstruct"}
  - {at: [11.5, 3.2], text: "min_slope: through the ramp, into the wall"}
  - {at: [11.5, -0.3], text: "height: over the low wall, into the high one"}
  - {at: [11.5, -3.8], text: "boolean: in the beam and also near"}
  - {at: [11.5, -7.3], text: "interval: manual pulses only at 2 s"}

expect:
  - {object: ray, detects: ray-far}
  - {object: ray, never_detects: ray-near}
  - {object: circle, detects: circle-near}
  - {object: box, detects: box-near}
  - {object: box, detects: box-far}
  - {object: capsule, detects: capsule-far}
  - {object: capsule, never_detects: capsule-near}
  - {object: arc, detects: arc-far}
  - {object: sphere, detects: sphere-near}
  - {object: sphere, never_detects: sphere-far}
  - {object: all, detects: all-second}
  - {object: all, never_detects: all-third}
  - {object: first, detects: first-near}
  - {object: first, never_detects: first-far}
  - {object: through, detects: through-far}
  - {object: through, never_detects: through-pane}
  - {object: stopped, never_detects: stopped-far}
  - {object: stopped, never_detects: stopped-pane}
  - {object: parts, detects: parts-knight/shield}
  - {object: parts, never_detects: parts-knight/plume}
  - {object: inside, detects: inside-far}
  - {object: tags, detects: tags-loot}
  - {object: tags, never_detects: tags-plain}
  - {object: ignore, detects: ignore-far}
  - {object: slope, detects: slope-wall}
  - {object: slope, never_detects: slope-ramp}
  - {object: height, detects: height-high}
  - {object: height, never_detects: height-low}
  - {object: both, sensor: cast, detects: both-near}
  - {object: both, sensor: cast, never_detects: both-far}
  - {object: manual, never_detects: manual-far, to: 1.9}
  - {object: manual, detects: manual-far, from: 2}
  - {name: a circle stops short of the target's centre, object: circle, key: cast.distance, equals: 2.5336}
