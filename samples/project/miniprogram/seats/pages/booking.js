Page({
  onLoad(query) {
    const reservations = wx.getStorageSync('reservations') || {}
    this.setData({ booking: reservations[query.reservationId] || null })
    // Planted fault: a login modal covers the booking, unless a reader is stored.
    if (!wx.getStorageSync('reader')) {
      wx.showModal({ title: '请先登录', content: '登录后才能查看预约', confirmText: '去登录' })
    }
  },
})
