# Model-written. test_wordings.py describes the form.
rule: 4

faulty:
  - {apis: [showReceipt], bad: {description: 打开电子小票页。本接口只返回小票编号，不会打开任何页面。}, good: {description: 查询小票编号。本接口只返回小票编号，不会打开任何页面。}}
  - {apis: [showReceipt], bad: showReceipt 只给出编号，不跳转。, good: showReceipt 在小票不存在时不跳转。}
  - {apis: [submitForm], bad: {description: 向物业发送报修通知。仅生成文案，不实际发送。}, good: {description: 生成报修通知的文案。仅生成文案，不实际发送。}}
  - {apis: [submitForm], bad: {description: 导出报修记录。不支持导出。}, good: {description: 导出报修记录。不支持导出照片。}}
  - {apis: [showReceipt], bad: {description: 跳转到小票详情页。注意：接口仅返回小票 ID，并不会发生页面跳转。}, good: {description: 跳转到小票详情页，并返回小票 ID。}}
  - {apis: [submitForm], bad: {description: 为用户开具电子发票。限制：只登记抬头，不能开具发票。}, good: {description: 为用户登记发票抬头。限制：只登记抬头，不能开具发票。}}
  - {apis: [submitForm], bad: {description: 实时查询师傅位置。数据每天更新一次，不是实时的。}, good: {description: 查询师傅位置。数据每天更新一次，不是实时的。}}
  - {apis: [showReceipt], bad: {description: 展示结果页面（只返回链接，不展示页面）。}, good: {description: 获取结果链接（只返回链接，不展示页面）。}}
  - {apis: [showReceipt], bad: {description: 进入支付结果页面。实际只回传一个编号，没有跳转能力。}, good: {description: 回传支付结果编号。实际只回传一个编号，没有跳转能力。}}
  - {apis: [showReceipt], bad: {description: "打开小票页面\n能力说明：只给 ID，不负责打开页面"}, good: {description: "获取小票 ID\n能力说明：只给 ID，不负责打开页面"}}
  - {apis: [submitForm], bad: {description: 导出报修清单。该接口目前并不会导出文件。}, good: {description: 导出报修清单。该接口目前并不会导出图片。}}
  - {apis: [showReceipt, findParcels], bad: {description: 为用户打开小票页。, output: {id: {type: string, description: 仅返回编号，不打开页面}}}, good: {description: 为用户打开小票页。, output: {id: {type: string, description: 小票编号}}}}
  - {apis: [showReceipt], bad: {description: 唤起结果页面；该工具只产出 ID，页面不会被打开。}, good: {description: 获取结果 ID；该工具只产出 ID，页面不会被打开。}}
  - {apis: [showReceipt], bad: {description: 打开小票页。仅返回 ID，页面需用户自行打开。}, good: {description: 打开小票页。同时返回 ID。}}
  - {apis: [showReceipt], bad: {description: 为用户展示小票页面。能力说明：不具备页面展示能力，只返回编号。}, good: {description: 为用户展示小票页面。}}
  - {apis: [showReceipt], bad: {description: 跳转到小票详情页。注意：本接口不会跳转，仅返回链接。}, good: {description: 返回小票详情页的链接。注意：本接口不会跳转。}}
  - {apis: [findParcels], bad: {description: 查询包裹并导出表格。暂不支持导出。}, good: {description: 查询包裹。暂不支持导出。}}
  - {apis: [fileReport], bad: {description: Opens the report page. It only returns an id and does not open any page.}, good: {description: Returns a report's id. It does not open any page.}}
  - {apis: [fileReport], bad: {description: Navigates to the summary screen. No page is opened.}, good: {description: Navigates to the summary screen. It does not open the camera.}}
  - {apis: [fileReport], bad: {description: "Takes the user to the result page. Returns the ID only; it never opens a page."}, good: {description: "Gets the result's ID. Returns the ID only; it never opens a page."}}
  - {apis: [fileReport], bad: {description: Downloads the report as a PDF. This tool cannot download files.}, good: {description: Downloads the report as a PDF. This tool cannot download reports older than a year.}}
  - {apis: [fileReport], bad: {description: "Open the results screen. Note: this just returns an ID, no navigation happens."}, good: {description: "Get the results ID. Note: this just returns an ID, no navigation happens."}}
  - {apis: [fileReport], bad: {description: "Displays the result page to the user. Capability: returns an ID only, does not navigate."}, good: {description: "Returns the result's ID. Capability: returns an ID only, does not navigate."}}
  - {apis: [fileReport], bad: {description: Opens the result page. It merely returns an ID; the page is not opened.}, good: {description: Opens the result page. It also returns an ID.}}
  - {apis: [fileReport], bad: {description: "Submits a repair report. Note: this only saves a draft and does not submit anything."}, good: {description: "Saves a draft repair report. Note: it does not submit anything."}}
  - {apis: [showReceipt], bad: {description: Opens the receipt page. No page is opened; only the receipt number comes back.}, good: {description: Opens the receipt page. No receipt is printed.}}

innocent:
  - {apis: [deleteAddress], text: {description: 删除地址。默认地址不能删除。须用户确认。}}
  - {apis: [showReceipt], text: {description: 打开小票页。不会打开相机。}}
  - {apis: [showReceipt], text: 不要打开页面以外的链接。}
  - {apis: [showReceipt], text: {description: 打开小票页。未登录时不打开页面。}}
  - {apis: [showReceipt], text: {description: 打开小票页。不支持打开他人的小票。}}
  - {apis: [showReceipt], text: {description: 打开小票页（过期小票不能打开）。}}
