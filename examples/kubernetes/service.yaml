apiVersion: v1
kind: Service
metadata:
  name: mcpstore
spec:
  selector: { app: mcpstore }
  ports:
    - { name: http, port: 80, targetPort: http }
  # A legacy MCP session lives on one replica. Drop this if all clients use REST or revision 2026-07-28.
  sessionAffinity: ClientIP
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: mcpstore
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: mcpstore }
