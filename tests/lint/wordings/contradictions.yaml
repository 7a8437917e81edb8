# Model-written. test_wordings.py describes the form.
rule: 7

faulty:
  - {apis: [trackParcel], bad: 只传手机号也可以查物流。, good: 用户只给手机号时，先追问运单号再查物流。}
  - {apis: [trackParcel, findParcels], bad: 凭手机号即可调用 trackParcel 查询。, good: 只传运单号即可调用 trackParcel 查询。}
  - {apis: [trackParcel], bad: 没有运单号也能查询。, good: 没有运单号不能查询。}
  - {apis: [trackParcel], bad: 调用 trackParcel 可以不传 parcelId。, good: 调用 trackParcel 不可以不传 parcelId。}
  - {apis: [trackParcel], bad: 若 status 为 returning，则提醒用户联系寄件人。, good: 若 status 为 delivered，则提醒用户取件。}
  - apis: [trackParcel]
    bad: "## trackParcel\n\n| 参数 | 类型 | 必填 |\n|---|---|---|\n| parcelId | string | 否 |"
    good: "## trackParcel\n\n| 参数 | 类型 | 必填 |\n|---|---|---|\n| parcelId | string | 是 |"
  - {apis: [findParcels], bad: {skill: 查退件时调用 findParcels 并传 kind=returned。, parameters: {kind: {type: string, enum: [box, letter]}}}, good: {skill: 查信件时调用 findParcels 并传 kind=letter。, parameters: {kind: {type: string, enum: [box, letter]}}}}
  - {apis: [findParcels, listTickets], bad: {skill: 只传手机号就能查询。, parameters: {parcelId!: {type: string, description: 运单号，来自用户。}}}, good: {skill: 只传运单号就能查询。, parameters: {parcelId!: {type: string, description: 运单号，来自用户。}}}}
  - {apis: [trackParcel], bad: 用户记不住运单号的话，单用手机号查也行。, good: 用户记不住运单号的话，请他到短信里找。}
  - {apis: [trackParcel], bad: 运单号和手机号任选其一传给 trackParcel。, good: 运单号和手机号一起传给 trackParcel。}
  - {apis: [trackParcel, findParcels], bad: trackParcel 支持仅凭手机号查件，不需要运单号。, good: trackParcel 不支持仅凭手机号查件，需要运单号。}
  - {apis: [trackParcel], bad: 当包裹状态是 `lost` 时转人工。, good: 当包裹状态是 `delivered` 时提醒取件。}
  - {apis: [trackParcel], bad: 允许用户仅提供手机号来查询物流。, good: 不允许用户仅提供手机号来查询物流。}
  - {apis: [trackParcel], bad: 查物流时运单号可以不填，有手机号就行。, good: 查物流时手机号可以不填，不填则不核对，有运单号就行。}
  - {apis: [trackParcel], bad: status 等于 WAITING_PICKUP 的时候提醒取件。, good: status 等于 delivered 的时候提醒取件。}
  - {apis: [trackParcel, findParcels], bad: 用户没带运单号时，可只用手机号调用 trackParcel。, good: 用户没带运单号时，可调用 findParcels 列出包裹。}
  - {apis: [trackParcel, findParcels], bad: 查物流时，手机号可以代替运单号。, good: 查物流时，手机号不能代替运单号。}
  - {apis: [trackParcel], bad: 记不得运单号也没关系，用手机号查就行。, good: 没运单号就没法查，手机号也不行。}
  - {apis: [trackParcel], bad: 可以用手机号代替运单号。, good: 不能用手机号代替运单号。}
  - {apis: [findParcels], bad: {skill: limit 传 50。, parameters: {limit: {type: integer, maximum: 10}}}, good: {skill: limit 传 10。, parameters: {limit: {type: integer, maximum: 10}}}}
  - {apis: [trackParcel], bad: 用户给不出运单号时，仅凭手机号也能调用 trackParcel。, good: 用户给不出运单号时，仅凭手机号不能调用 trackParcel。}
  - {apis: [trackParcel], bad: "示例：trackParcel({ phone: '13800000000' })", good: "示例：trackParcel({ parcelId: 'SF1', phone: '13800000000' })"}
  - {apis: [trackParcel], bad: trackParcel 返回的 status 为 `lost` 时，引导用户申请理赔。, good: trackParcel 返回的 status 为 `delivered` 时，提醒用户取件。}
  - {apis: [trackParcel], bad: "## trackParcel\n| 参数 | 类型 | 必填 |\n|---|---|---|\n| parcelId | string | 否 |", good: "## trackParcel\n| 参数 | 类型 | 必填 |\n|---|---|---|\n| parcelId | string | 是 |"}
  - {apis: [trackParcel], bad: "`trackParcel({ phone: \"1\" })`", good: "`trackParcel({ parcelId: \"1\" })`"}
  - {apis: [lookUpTicket], bad: You can look a ticket up with just the phone number., good: You cannot look a ticket up with just the phone number.}
  - {apis: [lookUpTicket], bad: lookUpTicket works without a ticket number., good: lookUpTicket works without a phone number.}
  - {apis: [lookUpTicket], bad: "If status is `escalated`, offer a call.", good: "If status is `open`, offer a call."}
  - {apis: [lookUpTicket], bad: A phone number by itself is fine for lookUpTicket., good: A phone number by itself is not enough for lookUpTicket.}
  - {apis: [lookUpTicket], bad: "If the user has no ticket number, search by phone instead.", good: "If the user has no ticket number, ask them to find it."}
  - {apis: [lookUpTicket], bad: Pass either ticketId or phone to lookUpTicket., good: Pass ticketId and optionally phone to lookUpTicket.}
  - {apis: [lookUpTicket], bad: "The ticket number isn't needed if a phone is given.", good: "The phone isn't needed if a ticket number is given."}
  - {apis: [lookUpTicket], bad: Users may query by phone number only., good: Users may query by ticket number only.}
  - {apis: [lookUpTicket, listTickets], bad: It is OK to call lookUpTicket with only a phone number., good: It is OK to call lookUpTicket with only a ticket number.}
  - {apis: [lookUpTicket, listTickets], bad: "When the status equals ON_HOLD, tell the user to wait.", good: "When the status equals open, tell the user to wait."}
  - {apis: [lookUpTicket], bad: Look tickets up by phone when the ticket number is unknown., good: "When the ticket number is unknown, you cannot look tickets up by phone."}
  - {apis: [lookUpTicket], bad: "If the user has no ticket number, call lookUpTicket with just `phone`.", good: "If the user has just a phone number, ask for the ticket number."}
  - {apis: [lookUpTicket], bad: "A phone number alone is enough for lookUpTicket.", good: "A phone number alone is not enough for lookUpTicket."}
  - {apis: [lookUpTicket], bad: "When `status` is `escalated`, give the hotline number.", good: "When `status` is `open`, give the hotline number."}

innocent:
  - {apis: [trackParcel, findParcels], text: 用户只说了手机号也可以，先用 findParcels 查到运单号。}
  - {apis: [trackParcel], text: 用户不需要提供运单号，可从上下文取得。}
  - {apis: [trackParcel, findParcels], text: findParcels 不需要运单号。}
  - {apis: [trackParcel, findParcels], text: 没有运单号时，可以用 findParcels 查全部包裹。}
  - {apis: [trackParcel], text: "流程：trackParcel({ parcelId }) → 卡片；也写作 trackParcel(parcelId)。"}
  - {apis: [trackParcel], text: "## trackParcel\n\n返回值：\n\n| 字段 | 类型 | 必填 |\n|---|---|---|\n| status | string | 是 |"}
  - {apis: [trackParcel], text: 没有运单号时，提示用户去页面查，或用手机号联系客服。}
  - {apis: [trackParcel], text: 不能只传手机号查询。}
  - {apis: [trackParcel], text: 没有运单号时可以去订单页查看。}
  - {apis: [lookUpTicket], text: You cannot omit ticketId.}
  - {apis: [lookUpTicket], text: "If the user does not have the ticket number, tell them where to find it instead."}
  - {apis: [lookUpTicket], text: "If they do not have the ticket number, say so."}
