sightline: 1
name: Leash and kiting
caption: >-
  One arrow brings the whole pack. When any wolf passes the leash they all break off, heal and walk home, and arrows
  do nothing on the way. An archer who stays just inside the circle is not so safe.
duration: 30
layers: [wall, character]

archetypes:
  rock: {layer: wall}
  wolf:
    shape: {circle: 0.35}
    layer: character
    team: wolves
    speed: 1.8
    health: 40
    behavior: {chase_pace: 1.8}
    attack: {damage: 4}
    sensors:
      eyes: {type: optical, range: 5.5, fov: 80, interval: 0.1, only: enemies}
  follower: {extend: wolf, party: {leader: alpha, formation: wedge, spacing: 1.6}}

objects:
  - {id: rock-1, archetype: rock, at: [-9, 6], shape: {polygon: [[-1.4, -0.6], [0.2, -1.1], [1.5, -0.2], [0.9, 1], [-0.8, 0.9]]}}
  - {id: rock-2, archetype: rock, at: [1.5, -5.5], shape: {polygon: [[-1, -0.8], [0.9, -0.7], [1.2, 0.5], [-0.3, 1]]}}
  - {id: tree-1, archetype: rock, at: [2, 5], shape: {circle: 0.6}}
  - {id: tree-2, archetype: rock, at: [10, -5], shape: {circle: 0.6}}
  - {id: tree-3, archetype: rock, at: [13, 4.5], shape: {circle: 0.6}}
  - {id: tree-4, archetype: rock, at: [-15, -5], shape: {circle: 0.6}}
  - {id: tree-5, archetype: rock, at: [3, 10], shape: {circle: 0.6}}
  - {id: tree-6, archetype: rock, at: [4, -10], shape: {circle: 0.6}}

  # The pack shares the alpha's leash and home. Those who keep their slots bite harder.
  - id: alpha
    archetype: wolf
    at: [-4, 0]
    shape: {circle: 0.45}
    leash: {radius: 10, heal: true, invulnerable: true, pace: 1.3}
    buff: {radius: 2, wedge: {damage: 1.5}}
  - {id: ash, archetype: follower, at: [-5.13, 1.13]}
  - {id: birch, archetype: follower, at: [-5.13, -1.13]}
  - {id: cedar, archetype: follower, at: [-6.26, 2.26]}
  - {id: dusk, archetype: follower, at: [-6.26, -2.26]}

  - id: archer
    shape: {circle: 0.4}
    layer: character
    team: hunters
    tags: [player]
    speed: 2.5
    health: 100
    path: [[0, 9, 0], [2, 4, 0], [3.2, 4, 0], [6, 11, 0], [13, 11, 0], [15.5, 5.5, 1], [20.5, 5.5, 1], [23, 12, 1]]

script:
  - {at: 2, damage: {object: alpha, amount: 15, source: archer}}    # pulls the pack
  - {at: 7, damage: {object: alpha, amount: 100, source: archer}}   # on its way home: no damage, no aggro
  - {at: 16, damage: {object: birch, amount: 15, source: archer}}   # from inside the leash

notes:
  - {at: [-4, -8], text: "The leash: 10 m from the alpha's home"}
  - {at: [11, -2], text: Out of reach}

expect:
  - {name: one arrow brings the last of the pack, object: dusk, reaches: combat, from: 2, to: 2.1}
  - {name: the alpha turns back at the leash, object: alpha, stays_within: 10.3}
  - {name: the rest break off with it, object: dusk, event: leash_broken, from: 4, to: 6.5}
  - {name: it ignores the arrow on the way home, object: alpha, never_exceeds: unaware, from: 6.5, to: 15.9}
  - {name: and survives it, object: alpha, event: returned, from: 7, to: 13}
  - {name: at home the pack can be pulled again, object: alpha, reaches: combat, from: 16, to: 16.1}
  - {name: inside the leash the archer is bitten, object: archer, event: damaged, from: 16}
