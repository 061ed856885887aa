sightline: 1
name: Formations
caption: >-
  Four parties march through a narrow gate, re-form, turn about and come back. Their slots swing round the leader
  instead of crossing it. At 29 s the wedge's leader falls, and the next in rank takes over.
duration: 36
layers: [wall, character]

archetypes:
  wall: {layer: wall}
  soldier: {shape: {circle: 0.3}, layer: character, speed: 1.6}
  # A member within 0.8 m of its slot gets the buff of its formation.
  leader:
    extend: soldier
    shape: {circle: 0.38}
    buff: {radius: 0.8, line: {defence: 1.5}, wedge: {damage: 1.5}, circle: {defence: 2}, column: {speed: 1.2}}
  # Members hurry when they are out of place, and a slow swing lets the outermost keep up.
  member: {extend: soldier, party: {catch_up: 2.2, turn_rate: 55}}
  in-line: {extend: member, color: "#7fb4e6", party: {leader: line, formation: line, spacing: 1.1}}
  in-wedge: {extend: member, color: "#e6b87f", party: {leader: wedge, formation: wedge, spacing: 1.4}}
  in-circle: {extend: member, color: "#9fd68f", party: {leader: circle, formation: circle, spacing: 1.6}}
  in-column: {extend: member, color: "#c9a0e6", party: {leader: column, formation: column, spacing: 1}}

objects:
  # A wall with four gates, each 1.5 m wide.
  - {id: wall-1, archetype: wall, at: [0, 11.375], shape: {box: [0.6, 3.25]}}
  - {id: wall-2, archetype: wall, at: [0, 6], shape: {box: [0.6, 4.5]}}
  - {id: wall-3, archetype: wall, at: [0, 0], shape: {box: [0.6, 4.5]}}
  - {id: wall-4, archetype: wall, at: [0, -6], shape: {box: [0.6, 4.5]}}
  - {id: wall-5, archetype: wall, at: [0, -11.375], shape: {box: [0.6, 3.25]}}

  - {id: line, archetype: leader, at: [-11, 9], color: "#7fb4e6", patrol: {points: [[12, 9], [-11, 9]], wait: 2}}
  - {id: line-1, archetype: in-line, at: [-11, 10.1]}
  - {id: line-2, archetype: in-line, at: [-11, 7.9]}
  - {id: line-3, archetype: in-line, at: [-11, 11.2]}
  - {id: line-4, archetype: in-line, at: [-11, 6.8]}

  - {id: wedge, archetype: leader, at: [-11, 3], color: "#e6b87f", patrol: {points: [[12, 3], [-11, 3]], wait: 2}}
  - {id: wedge-1, archetype: in-wedge, at: [-12, 4]}
  - {id: wedge-2, archetype: in-wedge, at: [-12, 2]}
  - {id: wedge-3, archetype: in-wedge, at: [-13, 5]}
  - {id: wedge-4, archetype: in-wedge, at: [-13, 1]}

  - {id: circle, archetype: leader, at: [-11, -3], color: "#9fd68f", patrol: {points: [[12, -3], [-11, -3]], wait: 2}}
  - {id: circle-1, archetype: in-circle, at: [-12.6, -3]}
  - {id: circle-2, archetype: in-circle, at: [-11, -4.6]}
  - {id: circle-3, archetype: in-circle, at: [-9.4, -3]}
  - {id: circle-4, archetype: in-circle, at: [-11, -1.4]}

  - {id: column, archetype: leader, at: [-11, -9], color: "#c9a0e6", patrol: {points: [[12, -9], [-11, -9]], wait: 2}}
  - {id: column-1, archetype: in-column, at: [-12, -9]}
  - {id: column-2, archetype: in-column, at: [-13, -9]}
  - {id: column-3, archetype: in-column, at: [-14, -9]}

script:
  - {at: 29, remove: wedge}

notes:
  - {at: [-18, 9], text: Line}
  - {at: [-18, 3], text: Wedge}
  - {at: [-18, -3], text: Circle}
  - {at: [-18, -9], text: Column}

expect:
  - {name: the line keeps its width on the march, object: line-3, stays_within: {distance: 2.4, of: line}, to: 5}
  - {name: the line is abreast again past the gate, object: line-3, stays_within: {distance: 0.3, point: [12, 11.2]}, from: 15, to: 16}
  - {name: the wedge re-forms, object: wedge-4, stays_within: {distance: 0.3, point: [10, 1]}, from: 15, to: 16}
  - {name: the circle re-forms, object: circle-3, stays_within: {distance: 0.3, point: [13.6, -3]}, from: 15, to: 16}
  - {name: the column holds together through the turn, object: column-3, stays_within: {distance: 5, of: column}}
  - {name: the gate costs the buff, object: line-3, event: unbuffed, from: 5, to: 10}
  - {name: the next in rank leads, object: wedge-1, event: leader, from: 29, to: 29.1}
