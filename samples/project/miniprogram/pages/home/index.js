Page({
  data: {
    services: [
      { name: '馆藏搜索', url: '/pages/books/list' },
      { name: '我的借阅', url: '/pages/loans/index' },
      { name: '自习座位', url: '/seats/pages/map' },
      { name: '附近分馆', url: '/pages/branches/index' },
      { name: '讲座活动', url: '/pages/events/index' },
      { name: '馆内公告', url: '/pages/notices/index' },
      { name: '阅读统计', url: '/pages/reading/index' },
    ],
  },
})
