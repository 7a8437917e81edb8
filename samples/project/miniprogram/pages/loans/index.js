Page({
  onLoad() {
    const { loans = [] } = getApp().payloadOf(this)
    this.setData({ loans, signedIn: Boolean(wx.getStorageSync('reader')) })
  },
})
