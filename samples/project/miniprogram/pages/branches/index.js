Page({
  data: {
    branches: [
      { name: '总馆', address: '文华路 18 号' },
      { name: '河东分馆', address: '滨河街 6 号' },
      { name: '少儿分馆', address: '青苗巷 2 号' },
    ],
  },

  onLoad() {
    // Planted fault: WeChat's location prompt covers the page as it opens.
    wx.getLocation({ success: (here) => this.setData({ here }) })
  },
})
