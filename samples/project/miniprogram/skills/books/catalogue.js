const room = '三楼自然科学区'

const books = [
  { bookId: 'B208', title: '夜空的四季', subject: '天文', year: 2023, room, shelf: '12 排 B 架', callNumber: 'P1-49/208', copies: 2, colour: '#27406b' },
  { bookId: 'B311', title: '给初学者的望远镜手册', subject: '天文', year: 2021, room, shelf: '12 排 C 架', callNumber: 'P111/31', copies: 1, colour: '#b5622c' },
  { bookId: 'B402', title: '行星漫游', subject: '天文', year: 2024, room, shelf: '13 排 A 架', callNumber: 'P185/402', copies: 0, colour: '#5b3a78' },
  { bookId: 'B517', title: '月亮的历史', subject: '天文', year: 2019, room, shelf: '13 排 A 架', callNumber: 'P184/517', copies: 0, colour: '#2f6f73' },
]

const loans = [
  { loanId: 'L31', title: '面包的科学', dueDate: '10 月 18 日', renewedTo: '11 月 17 日', colour: '#b8862f' },
  { loanId: 'L32', title: '阳台种菜一年记', dueDate: '11 月 1 日', renewedTo: '12 月 1 日', colour: '#3d6b35' },
  { loanId: 'L33', title: '老街地图', dueDate: '11 月 8 日', renewedTo: '12 月 8 日', colour: '#8a3744' },
]

module.exports = { books, loans }
