apiVersion: v1
kind: ConfigMap
metadata:
  name: mcpstore
data:
  mcp.json: |
    {
      "mcpServers": {
        "weather": {
          "url": "https://weather.example/mcp",
          "headers": { "Authorization": "Bearer ${file:/etc/mcpstore/secrets/weather-token}" }
        }
      },
      "mcpstore": {
        "tokens": [{ "agent": "research", "secret": "${file:/etc/mcpstore/secrets/research-token}" }]
      }
    }
  client_services.json: |
    { "web": ["weather"] }
  agent_clients.json: |
    { "research": ["web"] }
