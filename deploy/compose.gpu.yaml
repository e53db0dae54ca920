# Runs the model on an NVIDIA GPU. Add it with COMPOSE_FILE: see env.example.
services:
  models:
    build:
      args:
        TORCH_INDEX: https://pypi.org/simple
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, device_ids: ["0"], capabilities: [gpu]}
