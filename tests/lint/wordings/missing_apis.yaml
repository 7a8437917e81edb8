# Model-written. test_wordings.py describes the form.
rule: 1

faulty:
  - {apis: [findParcels], bad: 用户问快递时，调用 listParcels。, good: 用户问快递时，调用 findParcels。}
  - {apis: [findParcels], bad: 先通过 `getParcelList` 拿到包裹，再回答。, good: 先通过 `findParcels` 拿到包裹，再回答。}
  - {apis: [findParcels], bad: 请使用searchParcel接口查询。, good: 请使用findParcels接口查询。}
  - {apis: [findParcels], bad: 问包裹 → `findParcel`, good: 问包裹 → `findParcels`}
  - {apis: [findParcels], bad: 需要退件时调用 `refund`。, good: 本技能不提供 `refund`，不要调用它。}
  - {apis: [findParcels, trackParcel], bad: 全部能力：`findParcels`、`trackParcel`、`rateCourier`。, good: 全部能力：`findParcels`、`trackParcel`。}
  - {apis: [findParcels], bad: "- `findParcels`：查包裹\n- `getCourier`：查快递员", good: "- `findParcels`：查包裹\n- `parcelId`：运单号"}
  - {apis: [findParcels], bad: "| 接口 | 作用 |\n|---|---|\n| findParcels | 查包裹 |\n| getCourier | 查快递员 |", good: "| 接口 | 作用 |\n|---|---|\n| findParcels | 查包裹 |"}
  - {apis: [findParcels], bad: {description: 查询包裹。没登录时先调用 loginUser。}, good: {description: 查询包裹。内部使用 wx.login。}}
  - {apis: [findParcels], bad: 想知道有哪些快递，走一下 queryParcels 就行。, good: 想知道有哪些快递，走一下 findParcels 就行。}
  - {apis: [findParcels], bad: 包裹列表由 `loadParcels` 提供。, good: 包裹列表由 `findParcels` 提供。}
  - {apis: [findParcels], bad: 第一步：getParcelInfo 获取包裹信息。, good: 第一步：findParcels 获取包裹信息。}
  - {apis: [findParcels], bad: 如果没有运单号，就调用 getMyParcels 列出全部包裹。, good: 如果没有运单号，就调用 findParcels 列出全部包裹。}
  - {apis: [findParcels], bad: 查询包裹用「parcelList」接口。, good: 查询包裹用「findParcels」接口。}
  - {apis: [findParcels], bad: "### getParcelCount\n\n统计包裹数量。\n\n### findParcels\n\n列出包裹。", good: "### findParcels\n\n列出包裹。"}
  - {apis: [findParcels], bad: 用户想看快递列表时，AI 应当去调 fetchParcelList 这个接口。, good: 用户想看快递列表时，AI 应当去调 findParcels 这个接口。}
  - {apis: [findParcels], bad: "1. 用 `list_parcels` 查出全部包裹\n2. 展示结果", good: "1. 用 `findParcels` 查出全部包裹\n2. 展示结果"}
  - {apis: [findParcels], bad: 查快递请求 getExpressList，查不到就如实说。, good: 查快递请求 findParcels，查不到就如实说。}
  - {apis: [findParcels], bad: 包裹数据一律以 getParcels 的结果为准。, good: 包裹数据一律以 findParcels 的结果为准。}
  - {apis: [trackParcel, findParcels], bad: "- 问单个包裹用 `trackParcel`。\n- 问全部包裹，请调用 `getAllParcels` 接口获取。", good: "- 问单个包裹用 `trackParcel`。\n- 问全部包裹，请调用 `findParcels` 接口获取。"}
  - {apis: [findParcels], bad: 不要猜测，务必先调用 queryParcelList 再回答。, good: 不要猜测，务必先调用 findParcels 再回答。}
  - {warns: true, apis: [findParcels], bad: 包裹接口是 parcelList。, good: 包裹接口是 findParcels。}
  - {apis: [findParcels, trackParcel], bad: 用户问包裹在哪时，先用 `getParcelList` 拿到列表，再调 `trackParcel`。, good: 用户问包裹在哪时，先用 `findParcels` 拿到列表，再调 `trackParcel`。}
  - {apis: [findParcels, trackParcel], bad: "流程：findParcels → selectParcel → trackParcel", good: "流程：findParcels → 用户选择 → trackParcel"}
  - {apis: [findParcels, trackParcel], bad: "| 意图 | 接口 |\n|---|---|\n| 看列表 | findParcels |\n| 催件 | urgeParcel |", good: "| 意图 | 接口 |\n|---|---|\n| 看列表 | findParcels |\n| 催件 | 暂不支持 |"}
  - {apis: [findParcels], bad: 通过 queryParcels 接口获取用户全部包裹。, good: 通过 findParcels 接口获取用户全部包裹，结果在 parcelList 字段里。}
  - {apis: [listTickets], bad: Call getTickets to see them all., good: Call listTickets to see them all.}
  - {apis: [listTickets], bad: Use the `fetch_tickets` tool first., good: Use the `listTickets` tool first.}
  - {apis: [listTickets], bad: "When asked, invoke ListTickets.", good: "Never call closeTicket, which is not exposed."}
  - {apis: [listTickets], bad: "To see what is open, the assistant should call `searchTickets()`.", good: "To see what is open, the assistant should call `listTickets()`."}
  - {apis: [listTickets], bad: Tickets are fetched with getAllTickets., good: Tickets are fetched with listTickets.}
  - {apis: [listTickets], bad: If the user does not know the number call findTickets., good: If the user does not know the number call listTickets.}
  - {apis: [listTickets], bad: "`getTicketList` must be called first.", good: "`listTickets` must be called first."}
  - {apis: [listTickets], bad: "For past requests, reach for `getTicketHistory`.", good: "For past requests, reach for `listTickets`."}
  - {apis: [listTickets], bad: Start by calling the ticketSearch API., good: Start by calling the listTickets API.}
  - {apis: [listTickets], bad: "Don't guess: call `get_ticket_list` and read the result.", good: "Don't guess: call `listTickets` and read the result."}
  - {apis: [listTickets], bad: The list comes from the ticketHistory tool., good: The list comes from the listTickets tool.}
  - {apis: [listTickets], bad: Use the `getOrders` tool when the user asks about past purchases., good: Use listTickets; the old findTicket no longer exists.}
  - {apis: [listTickets, lookUpTicket], bad: "For the full thread, invoke `fetchTicketThread` next.", good: "For the full thread, invoke `lookUpTicket` next."}
  - {apis: [listTickets, lookUpTicket], bad: "Fall back to the searchTickets tool when the list is long.", good: "Fall back to the lookUpTicket tool when the list is long."}

innocent:
  - {apis: [findParcels], text: 列表按 `createTime` 倒序，支付用 `payParams`。}
  - {apis: [findParcels], text: 通过 updateTime 判断是否过期。}
  - {apis: [findParcels], text: 不得调用任何 `preview*` 或 `confirm*` 接口。}
  - {apis: [findParcels], text: "`getCourierProfile` 只是内部实现，不对 Agent 公开。"}
  - {apis: [findParcels], text: 寄件交给 shipping-skill 的 `createShipment`。}
  - {apis: [findParcels], text: 组件加载后调用 `loadMore` 翻页。}
  - {apis: [findParcels], text: 页面里会调用 wx.requestPayment 和 navigateTo。}
  - {apis: [findParcels], text: 地址解析调用 DeepSeek 接口，使用 iPhone 的用户也可以。}
  - {apis: [findParcels], text: "## 云函数\n\n| action | 说明 |\n|---|---|\n| findParcels | 查询 |\n| initDatabase | 建表 |\n| syncRecords | 同步 |"}
  - {apis: [findParcels], text: "- `findParcels`：查包裹\n- `searchKeyword`：搜索词\n- `showCount`：是否显示数量"}
  - {apis: [findParcels], text: 数据存放在 `parcel_records` 集合，字段有 `create_time`、`is_read`。}
  - {apis: [findParcels], text: 是否已退款，使用 `refundEvidence` 判断；书名用 `bookTitle`。}
  - {apis: [findParcels], text: "```js\nconst list = formatList(await fetchData())\ngetParcelRows(list)\n```"}
