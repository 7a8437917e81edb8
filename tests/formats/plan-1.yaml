schema_version: 1
app_id: wx0000000000000000
base_url: http://127.0.0.1:8000
storage_state: login.json
devices: [iPhone 15, Pixel 7]
trials: 3
cases:
  - id: order-latte
    turns:
      - {query: 来一杯拿铁, reply: 已为你选好拿铁, open: /chat.html, click: ".account-card"}
      - {query: 看看订单, open: "/#/pages/orders"}
