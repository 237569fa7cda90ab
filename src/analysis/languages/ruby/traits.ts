import { timeLimit, type TraitTable } from '../contract/traits.js';

export const traits: TraitTable = {
  terms: [
    { kind: 'timed-wait', match: /^Timeout\.timeout\(\)$/, limit: timeLimit(1000, 0) },
    {
      kind: 'clock',
      match:
        /^(?:Time|Date|DateTime)\.(?:zone(?:\(\))?\.)?(?:now|today|current)\b|\.(?:ago|from_now)\b|^Process\.clock_gettime/,
    },
    { kind: 'random', match: /^(?:this\.|Kernel\.|Random\.)?rand\b|\.(?:sample|shuffle)\b|^Faker\./ },
    {
      kind: 'network',
      match: /^(?:Net\.HTTP|HTTParty|Faraday|RestClient|HTTP)\.(?:get|post|put|delete|start)\w*\(\)|^URI\.open\(\)/,
    },
    {
      kind: 'io',
      match:
        /^(?:File\.(?:open|read|write|delete)|FileUtils\.|Tempfile\.|Dir\.mk|Open3\.|(?:this\.)?system\(\)|(?:this\.|FactoryBot\.)?create(?:_list)?\(\))/,
    },
    { kind: 'screenshot', match: /(?:^|\.)(?:save_screenshot|take_screenshot)\b/ },
    { kind: 'ui', match: /^(?:this\.)?(?:visit|click_on|click_button|click_link|fill_in)\(\)/ },
    { kind: 'performance', match: /^Benchmark\.|(?:^|\.)perform_under\(\)/ },
  ],
  remedies: [
    { kind: 'clock', match: /^Timecop\.|^(?:this\.)?(?:travel_to|freeze_time)\b/ },
    { kind: 'random', match: /^(?:this\.|Kernel\.|Random\.)?srand\(\)/ },
    { kind: 'network', match: /^(?:this\.)?stub_request\(\)|^(?:WebMock|VCR)\./ },
  ],
  globals: /^~?(?:ENV\b|\$|@@)/,
};
