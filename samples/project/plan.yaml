# Each planted fault is followed by its healthy twin.
# 每个特意留下的问题之后，都跟着一个正常的对照用例。
project: .
now: 2026-10-15T10:00:00+08:00
cases:
  - id: login-modal
    tags: [seats]
    turns:
      - call: {api: reserveSeat, arguments: {seatId: A03, period: afternoon}}
  - id: login-in-the-page
    tags: [books, must-pass]
    turns:
      - call: {api: listLoans}
        expect: {text: [面包的科学]}

  - id: location-prompt
    turns:
      - open: /pages/branches/index
  - id: location-on-tap
    tags: [seats]
    turns:
      - call: {api: findSeats, arguments: {date: 2026-10-16}}

  - id: clear-mask
    turns:
      - open: /pages/events/index
  - id: clear-decoration
    turns:
      - open: /pages/home/index

  - id: crash-in-onload
    turns:
      - open: /pages/notices/index
  - id: guarded-onload
    tags: [books]
    turns:
      - call: {api: getBook, arguments: {bookId: B311}}

  - id: payload-ignored
    tags: [books]
    turns:
      - call: {api: renewLoan, arguments: {loanId: L31}}
        expect: {text: [面包的科学]}
  - id: payload-shown
    tags: [books, must-pass]
    turns:
      - call: {api: searchBooks, arguments: {keyword: 天文}}
        expect: {page: /pages/books/list, text: [夜空的四季]}

  - id: hung-api
    tags: [seats]
    turns:
      - call:
          - {api: reserveSeat, arguments: {seatId: A03, period: evening}}
          - {api: cancelReservation, arguments: {reservationId: {$ref: /reserveSeat/structuredContent/reservationId}}}
  - id: slow-api
    tags: [books]
    turns:
      - call: {api: searchBooks, arguments: {keyword: 夜空}}
      - call: {api: getBook, arguments: {bookId: {$ref: /searchBooks/structuredContent/books/0/bookId}}}
        expect: {text: [P1-49/208]}

  - id: endless-loop
    turns:
      - open: /pages/reading/index
  - id: loop-that-ends
    tags: [seats]
    turns:
      - call: {api: findSeats}
        expect: {text: [推荐靠窗的 A03]}
