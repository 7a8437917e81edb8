project: 咖啡组的回归
now: 上线前再跑一遍
speed: fast
base_url: http://127.0.0.1:8000
cases:
  - id: order-latte
    tags: {owner: 咖啡组}
    turns:
      - {open: /chat.html, call: 先找产品确认, expect: {page: /pages/order, text: [拿铁]}}
      - {open: /orders.html, expect: 显示订单}
