sightline: 1
name: Yard
# Nothing here is symmetric, so a wrong axis, unit or half angle shows.
archetypes:
  guard: {shape: {circle: 0.4}, layer: character, team: guards, body: static}
objects:
  - id: gus
    archetype: guard
    facing: 30
    sensors:
      eyes: {type: optical, range: 9, fov: 50, interval: 0, samples: 1}
      ears: {type: auditory, interval: 0}
  - id: ann
    archetype: guard
    at: [-9, 7]
    facing: -110
    sensors:
      eyes:
        type: optical
        direction: 25
        offset: [0.3, 0.5]
        zones: [{range: 8, fov: 40}, {range: 5, fov: 150, gain: 0.6}]
        distance_falloff: [[0, 1], [1, 0.4]]
        angle_falloff: [[0, 1], [0.5, 1], [1, 0.5]]
      ray: {type: ray, length: 7, direction: 40, offset: [0, -0.6], obstructed_by: [wall, glass]}
      ball: {type: ray, length: 6, direction: 100, shape: {circle: 0.5}, obstructed_by: [wall]}
      plank: {type: ray, length: 5, direction: 150, world_space: true, shape: {box: [0.4, 1.6]}, obstructed_by: [wall]}
      pill: {type: ray, length: 4, direction: 170, shape: {capsule: {radius: 0.3, length: 1.5}}}
      floor: {type: ray, length: 5, direction: -20, max_slope: 50}
      near: {type: sphere, shape: {box: [4, 1]}, offset: [1, 2]}
  - id: flip
    archetype: guard
    at: [12, -8]
    facing: 180
    turn: mirror
    sensors:
      eyes: {type: optical, range: 6, fov: 40, direction: 35, offset: [0.2, 0.6]}
  - {id: thief, shape: {circle: 0.2}, layer: character, team: thieves, at: [6, -1], tags: [player]}
  - {id: crate, at: [5, 5], facing: 20, shape: {box: [2, 0.8]}, layer: wall}
  - {id: bench, at: [3, 0.8], facing: 70, shape: {box: [1, 0.3]}, layer: wall, height: 0.8}
  - {id: log, at: [-10, 3.5], facing: 15, shape: {capsule: {radius: 0.3, length: 1.5}}, layer: wall}
  - {id: well, at: [-5, 6], shape: {circle: 0.7}, layer: wall}
  - {id: nook, at: [7, -5.5], facing: 10, shape: {polygon: [[0, 0], [2, 0], [2, 0.4], [0.4, 0.4], [0.4, 1.5], [0, 1.5]]}, layer: wall}
  - {id: fence, shape: {polyline: [[-9, 2], [-7, 2.6], [-6, 1.5]]}, layer: glass}
