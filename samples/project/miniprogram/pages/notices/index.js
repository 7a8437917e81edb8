const NOTICES = [
  { id: 1, title: '寒假开放时间调整' },
  { id: 2, title: '三楼新增静音自习区' },
]

Page({
  onLoad() {
    // Planted fault: a first-time reader has nothing stored, so this throws.
    const seen = wx.getStorageSync('notices').seen.map(Number)
    this.setData({ notices: NOTICES.map((notice) => ({ ...notice, isNew: !seen.includes(notice.id) })) })
  },
})
