sightline: 1
name: Ledge probes
caption: >-
  A side view. The walker trusts its probes: it turns round where the ledge probe finds no floor, or the wall probe finds
  a wall. Make the ledge probe long enough to find the bottom of the pit, or slow, and it walks off the edge.
duration: 17
view: side
gravity: 9.81
layers: [ground]

objects:
  - id: hill
    layer: ground
    shape: {polygon: [[-14, -3], [4, -3], [4, 2], [-1, 2], [-5, 0], [-12, 0], [-12, 4], [-14, 4]]}
  - {id: pit, layer: ground, shape: {polygon: [[4, -3], [7, -3], [7, -0.5], [4, -0.5]]}}
  - {id: far-side, layer: ground, shape: {polygon: [[7, -3], [13, -3], [13, 1], [7, 1]]}}

  # Neither end of its patrol can be reached, so only its probes turn it round.
  - id: walker
    at: [-9, 0.7]
    shape: {box: [0.6, 1.4]}
    color: "#7fb4e6"
    tags: [player]
    speed: 1.9
    jump: {height: 1.2}
    patrol: {points: [[10, 1.7], [-11.5, 0.7]], wait: 2.2}
    footing: {ledge: ledge, wall: wall}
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
  - {at: [5.5, -3.8], text: A pit that a jump clears}

expect:
  - {name: there is always a floor, object: walker, key: floor.found, equals: true, always: true}
  - {name: the floor probe measures the ramp, object: walker, key: floor.slope, equals: 26.57, tolerance: 0.01, from: 2.4, to: 4, always: true}
  - {name: a ramp is not a wall, object: walker, never_detects: hill, sensor: wall, to: 14}
  - {name: the ledge is found before the drop, object: walker, key: ledge.found, equals: false, from: 6.7, to: 8.4, always: true}
  - {name: a jump would clear the gap, object: walker, detects: far-side, sensor: jump, from: 6.7, to: 8.4}
  - {name: turned round it finds the wall, object: walker, detects: hill, sensor: wall, from: 15}
