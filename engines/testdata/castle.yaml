sightline: 1
archetypes:
  sentry:
    team: guards
    sensors:
      eyes: {type: optical, range: 4, fov: 90, interval: 0.1}
    alert: {time_to_detect: 0.5}
