Page({
  onLoad(query) {
    const { seats = [] } = getApp().payloadOf(this)
    let first = 0
    while (first < seats.length && !seats[first].free) first += 1
    this.setData({ date: query.date || '今天', seats, suggested: seats[first] || null })
  },

  // The location is asked for only when the reader taps.
  findNearest() {
    wx.getLocation({ success: () => wx.navigateTo({ url: '/pages/branches/index' }) })
  },
})
