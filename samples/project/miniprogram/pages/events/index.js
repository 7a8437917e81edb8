Page({
  data: {
    events: [
      { name: '秋夜观星入门', time: '周六 19:00', room: '楼顶平台' },
      { name: '古籍修复体验课', time: '周日 14:00', room: '四楼工坊' },
      { name: '亲子绘本时间', time: '周日 10:00', room: '一楼少儿区' },
    ],
    panelOpen: false,
  },

  closePanel() {
    this.setData({ panelOpen: false })
  },
})
