# The APIs that the wordings draw on. A parameter's name ends in ! when it is required.
findParcels: {description: 查询用户的包裹列表。, parameters: {}, output: {parcelId: {type: string}}}
trackParcel:
  description: 查询一个包裹的物流进度。
  parameters:
    parcelId!: {type: string, description: 运单号，来自用户原话。}
    phone: {type: string, description: 收件人手机号，用于核对身份。}
  output: {status: {type: string, enum: [in_transit, delivered]}}
lookUpTicket:
  description: Looks up one support ticket.
  parameters:
    ticketId!: {type: string, description: "Ticket number, from the user."}
    phone: {type: string, description: The caller's phone number.}
  output: {status: {type: string, enum: [open, solved]}}
listTickets: {description: Lists the user's tickets., parameters: {}}
claimGift: {description: 用积分兑换一份礼品。, parameters: {}}
spendCredits: {description: Spends credits on a voucher., parameters: {}}
emptyBasket: {description: 清空购物车。, parameters: {}}
wipeHistory: {description: Deletes every saved trip., parameters: {}}
deleteAddress: {description: 删除一条收货地址。, parameters: {}}
payFee: {description: 支付一笔停车费。, parameters: {}}
payInvoice: {description: Pays one invoice., parameters: {}}
placeOrder: {description: 提交订单。, parameters: {}}
sendSms: {description: 给收件人发送短信。, parameters: {}}
sendEmail: {description: Sends an email to the landlord., parameters: {}}
verifyIdentity: {description: 进行实名认证。, parameters: {}}
updateAddress: {description: 修改收货地址。, parameters: {}}
submitForm:
  description: 提交报修单。
  parameters:
    agreed!: {type: boolean, description: 用户确认后传 true。}
fileReport:
  description: Files a repair report.
  parameters:
    agreed!: {type: boolean, description: True once the user confirms.}
showReceipt: {description: 打开电子小票页。, parameters: {}}
approveLeave: {description: 同意一条请假申请。, parameters: {}}
rejectLeave: {description: 驳回一条请假申请。, parameters: {}}
handleTask: {description: 审批一条待办，可同意或拒绝。, parameters: {}}
approveRequest: {description: Approves one purchase request., parameters: {}}
rejectClaim: {description: Rejects an expense claim., parameters: {}}
submitLeave: {description: 提交请假申请。, parameters: {}}
submitApplication: {description: Submits the visa application., parameters: {}}
submitFeedback: {description: 提交意见反馈。, parameters: {}}
createExpense: {description: 发起差旅费报销。, parameters: {}}
reimburseFare: {description: Reimburses a taxi fare., parameters: {}}
updateEvent: {description: 修改一条日程。, parameters: {}}
editNote: {description: Edits a saved note., parameters: {}}
setGoal: {description: 设置每日饮水目标。, parameters: {}}
planRoute:
  description: 查询出行路线。
  parameters:
    origin: {type: string, description: 出发地。}
    destination: {type: string, description: 目的地。}
