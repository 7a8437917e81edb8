const { books, loans } = require('./catalogue.js')

const says = (text) => [{ type: 'text', text }]

async function searchBooks({ keyword }) {
  const found = books.filter((book) => book.title.includes(keyword) || book.subject.includes(keyword))
  if (!found.length) return { isError: true, content: says(`没有找到「${keyword}」，请让用户换一个搜索词。`) }
  return {
    content: says(`找到 ${found.length} 本书。`),
    structuredContent: { books: found.map(({ bookId, title, copies }) => ({ bookId, title, copies })) },
    handoff: { query: `keyword=${encodeURIComponent(keyword)}`, payload: { books: found } },
    _meta: { covers: found.map((book) => book.colour) },
  }
}

async function getBook({ bookId }) {
  // It is slow, as a server can be, but it answers.
  await new Promise((resolve) => setTimeout(resolve, 800))
  const book = books.find((each) => each.bookId === bookId)
  if (!book) return { isError: true, content: says('没有这本书，请先调用 searchBooks。') }
  return {
    content: says(`《${book.title}》在${book.room} ${book.shelf}，还有 ${book.copies} 册可借。`),
    structuredContent: { bookId, callNumber: book.callNumber },
    handoff: { query: `bookId=${bookId}`, payload: { book } },
  }
}

async function listLoans({ status = 'borrowed' }) {
  const listed = status === 'borrowed' ? loans : []
  return {
    content: says(`共 ${listed.length} 本。`),
    structuredContent: { loans: listed.map(({ loanId, title, dueDate }) => ({ loanId, title, dueDate })) },
    handoff: { payload: { loans: listed } },
  }
}

async function renewLoan({ loanId }) {
  const loan = loans.find((each) => each.loanId === loanId)
  if (!loan) return { isError: true, content: says('没有这条借阅，请先调用 listLoans。') }
  const renewal = { title: loan.title, dueDate: loan.renewedTo, feeInCents: 0 }
  return {
    content: says(`已续借《${loan.title}》，新的到期日是 ${renewal.dueDate}。`),
    structuredContent: { dueDate: renewal.dueDate },
    handoff: { path: '/pages/loans/receipt', payload: { renewal } },
  }
}

const skill = wx.modelContext.createSkill('skills/books')
skill.registerAPI('searchBooks', searchBooks)
skill.registerAPI('getBook', getBook)
skill.registerAPI('listLoans', listLoans)
skill.registerAPI('renewLoan', renewLoan)
