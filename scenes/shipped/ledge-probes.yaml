sightline: 1
name: Ledge probes
caption: >-
  A side view. The walker's probes find the floor and its slope, a wall ahead, the ledge before a drop, and where a
  jump would land. They flip with it when it turns round.
duration: 17
layers: [ground]

objects:
  - id: hill
    layer: ground
    shape: {polygon: [[-14, -3], [4, -3], [4, 2], [-1, 2], [-5, 0], [-12, 0], [-12, 4], [-14, 4]]}
  - {id: far-side, layer: ground, shape: {polygon: [[7, -3], [13, -3], [13, 1], [7, 1]]}}

  # There is no gravity, so the walker follows a path. turn: mirror flips it without rolling it over.
  - id: walker
    shape: {box: [0.6, 1.4]}
    color: "#7fb4e6"
    turn: mirror
    tags: [player]
    path: [[0, -9, 0.75], [2, -5.2, 0.75], [4.2, -1.2, 2.75], [6.7, 3.5, 2.75], [8.5, 3.5, 2.75],
           [11, -1.2, 2.75], [13.2, -5.2, 0.75], [16, -10.8, 0.75]]
    sensors:
      floor: {type: ray, direction: -90, world_space: true, length: 1.4, interval: 0, alerts: false,
              detects: [ground], obstructed_by: [ground]}
      # A floor probe a step ahead. When it finds nothing, that is a ledge.
      ledge: {type: ray, offset: [0.9, 0.2], direction: -90, world_space: true, length: 1.9, interval: 0, alerts: false,
              detects: [ground], obstructed_by: [ground]}
      # min_slope lets it pass through a ramp that can be walked up.
      wall: {type: ray, offset: [0, -0.3], length: 2, min_slope: 50, interval: 0, alerts: false,
             detects: [ground], obstructed_by: [ground]}
      # Its slope output tells a landing from a wall.
      jump: {type: arc, curve: ballistic, offset: [0, 0.3], velocity: [4, 4.5], time: 1.4, interval: 0, alerts: false,
             detects: [ground], obstructed_by: [ground]}

notes:
  - {at: [-13, 4.7], text: "A wall: 90 degrees"}
  - {at: [-3, -1.5], text: "A ramp: 27 degrees"}
  - {at: [5.5, -3.8], text: A gap that a jump clears}

expect:
  - {name: there is always a floor, object: walker, key: floor.found, equals: true, always: true}
  - {name: the floor probe measures the ramp, object: walker, key: floor.slope, equals: 26.57, tolerance: 0.01, from: 2.4, to: 4, always: true}
  - {name: a ramp is not a wall, object: walker, never_detects: hill, sensor: wall, to: 14}
  - {name: the ledge is found before the drop, object: walker, key: ledge.found, equals: false, from: 6.7, to: 8.4, always: true}
  - {name: a jump would clear the gap, object: walker, detects: far-side, sensor: jump, from: 6.7, to: 8.4}
  - {name: turned round it finds the wall, object: walker, detects: hill, sensor: wall, from: 15}
