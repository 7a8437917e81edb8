Page({
  onLoad() {
    // Planted fault: the page ignores its payload, and reads what only the in-app flow stores.
    const loan = wx.getStorageSync('lastRenewal')
    this.setData({ loan, fee: (loan.feeInCents / 100).toFixed(2) })
  },
})
