const handoffs = {}

App({
  onLaunch() {
    wx.onAgentHandoff(({ pageId, payload }) => {
      handoffs[pageId] = payload
    })
  },

  // A page that no card opened has no payload.
  payloadOf(page) {
    return handoffs[page.getPageId()] || {}
  },
})
