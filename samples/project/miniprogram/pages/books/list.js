Page({
  onLoad(query) {
    const { books = [] } = getApp().payloadOf(this)
    this.setData({ keyword: decodeURIComponent(query.keyword || '全部'), books })
  },
})
