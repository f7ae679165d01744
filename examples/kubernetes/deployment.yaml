apiVersion: apps/v1
kind: Deployment
metadata:
  name: mcpstore
spec:
  replicas: 3
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app: mcpstore }
  template:
    metadata:
      labels: { app: mcpstore }
    spec:
      # 5 s of preStop, 30 s of drainSeconds, 5 s for last replies, and time for servers to exit.
      terminationGracePeriodSeconds: 50
      automountServiceAccountToken: false
      # The Service would otherwise fill the environment with variables named MCPSTORE_*.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: mcpstore
          image: mcpstore:0.1.0
          args:
            - serve
            - --host=0.0.0.0
            - --port=18200
            - --read-only
            - --allowed-host=mcpstore
            - --allowed-host=mcpstore.$(NAMESPACE)
            - --allowed-host=mcpstore.$(NAMESPACE).svc
            # Change these two if your cluster has another domain. The final dot skips the DNS search list.
            - --allowed-host=mcpstore.$(NAMESPACE).svc.cluster.local
            - --allowed-host=mcpstore.$(NAMESPACE).svc.cluster.local.
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef: { fieldPath: metadata.namespace }
            - name: MCPSTORE_CONFIG
              value: /etc/mcpstore/config/mcp.json
            - name: MCPSTORE_STATE_DIR
              value: /var/lib/mcpstore
            - name: MCPSTORE_TOKEN
              valueFrom:
                secretKeyRef: { name: mcpstore-env, key: admin-token }
            # If the Secret has these two, the config comes from PostgreSQL and the ConfigMap is unused.
            - name: MCPSTORE_SOURCE
              valueFrom:
                secretKeyRef: { name: mcpstore-env, key: database-url, optional: true }
            - name: MCPSTORE_ENCRYPTION_KEY
              valueFrom:
                secretKeyRef: { name: mcpstore-env, key: encryption-key, optional: true }
          ports:
            - { name: http, containerPort: 18200 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 30
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Requests keep coming for a moment after a pod is told to stop.
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          # Whole volumes: a file that is mounted by subPath is never updated.
          volumeMounts:
            - { name: config, mountPath: /etc/mcpstore/config, readOnly: true }
            - { name: secrets, mountPath: /etc/mcpstore/secrets, readOnly: true }
            - { name: state, mountPath: /var/lib/mcpstore }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: config
          configMap: { name: mcpstore }
        - name: secrets
          secret: { secretName: mcpstore-files }
        - name: state
          emptyDir: {}
        - name: tmp
          emptyDir: {}
