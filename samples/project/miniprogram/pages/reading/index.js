Page({
  onLoad() {
    const booksByMonth = wx.getStorageSync('booksByMonth') || []
    let month = 0
    // Planted fault: for a reader who has read nothing, this loop never ends.
    while (!booksByMonth[month]) month = (month + 1) % 12
    this.setData({ firstMonth: month + 1 })
  },
})
