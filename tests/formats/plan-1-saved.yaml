# saved by fluency: a82f1a462a917e63
# To take these turns again, give this file to `fluency run PROJECT --plan`. Once you edit it, no run replaces it.
schema_version: 1
now: '2026-12-01T10:00:00+08:00'
seed: 7
storage:
  visits: 3
granted:
  - privacy
allow:
  - staging.example.com
ignore:
  - https://stats.example.com/*
responses:
  - url: https://api.example.com/orders*
    json:
      orders: []
  - cloud_function: getMenu
    result:
      items: []
judge_model: some-model
cases:
  - id: order-latte
    tags:
      - must-pass
    turns:
      - query: 来一杯拿铁
        call:
          - api: search
            arguments:
              keyword: 拿铁
          - api: order
            arguments:
              drinkId:
                $ref: /search/structuredContent/items/0/drinkId
        reply: 已下单
        conversation:
          model: some-model
        judged:
          text:
            valid: true
            reason: 回答了问题
            by: some-model
            basis: 8b9a4549eb6fd46d
          page:
            valid: true
            reason: 回答了问题
            by: some-model
            basis: f378069861fc3cee
      - guessed: true
        open: /pages/home/index
      - query: 再来一杯
