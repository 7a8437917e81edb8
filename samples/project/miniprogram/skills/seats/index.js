const HOURS = { morning: '9:00–12:30', afternoon: '13:00–17:30', evening: '18:00–21:00' }
const TAKEN = ['A01', 'A02', 'A04', 'B03', 'C02', 'D04']

const says = (text) => [{ type: 'text', text }]
const seats = ['A', 'B', 'C', 'D']
  .flatMap((row) => [1, 2, 3, 4].map((number) => `${row}0${number}`))
  .map((seatId) => ({ seatId, free: !TAKEN.includes(seatId) }))

async function findSeats({ date }) {
  const free = seats.filter((seat) => seat.free).map(({ seatId }) => ({ seatId }))
  return {
    content: says(`二楼还有 ${free.length} 个空位。`),
    structuredContent: { free },
    handoff: { query: `date=${date || ''}`, payload: { seats } },
  }
}

async function reserveSeat({ seatId, period }) {
  if (!seats.some((seat) => seat.seatId === seatId && seat.free)) {
    return { isError: true, content: says('这个座位不可预约，请推荐其他空位。') }
  }
  const reservationId = `R${Math.floor(Math.random() * 9000) + 1000}`
  const booking = { reservationId, seatId, hours: HOURS[period] }
  wx.setStorageSync('reservations', { ...wx.getStorageSync('reservations'), [reservationId]: booking })
  return {
    content: says(`已预约二楼 ${seatId}，${booking.hours}。`),
    structuredContent: { reservationId },
    handoff: { query: `reservationId=${reservationId}` },
  }
}

async function cancelReservation({ reservationId }) {
  const reservations = wx.getStorageSync('reservations') || {}
  if (!reservations[reservationId]) return { isError: true, content: says('没有这条预约。') }
  delete reservations[reservationId]
  // Planted fault: `success` is misspelt, so this promise never settles and the API hangs.
  await new Promise((resolve) => wx.setStorage({ key: 'reservations', data: reservations, sucess: resolve, fail() {} }))
  return { content: says('已取消预约。'), handoff: { query: `reservationId=${reservationId}` } }
}

wx.modelContext.registerAPI('findSeats', findSeats)
wx.modelContext.registerAPI('reserveSeat', reserveSeat)
wx.modelContext.registerAPI('cancelReservation', cancelReservation)
