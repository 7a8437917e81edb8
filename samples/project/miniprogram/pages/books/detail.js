Page({
  onLoad(query) {
    const { book = null } = getApp().payloadOf(this)
    // A first-time reader has nothing stored yet.
    const shelf = wx.getStorageSync('shelf').bookIds || []
    this.setData({ book, shelved: shelf.includes(query.bookId) })
  },
})
