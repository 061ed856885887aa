sightline: 1
archetypes:
  guard:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.5
    sensors:
      eyes: {type: optical, range: 8, interval: 0.1, phase: 0}
      ears: {type: auditory, interval: 0.1, phase: 0}
  burglar: {shape: {circle: 0.4}, layer: character, team: thieves, stances: {walk: {footsteps: 0}, crouch: {footsteps: 0}}}
objects:
  - {id: wall, at: [5, 4], shape: {box: [1, 4]}, layer: wall}
  - {id: gus, archetype: guard, pan: {from: -20, to: 20}}
  - {id: zoé, archetype: burglar, health: 1, path: [[0, 12, 5], [6, 6, -1], [9, 6, -9]]}
